package p

func One() float64 { return 1 }
func Two() float64 { return 3 }
