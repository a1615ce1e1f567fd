package p

func One() float64 { return 0 }
func Two() float64 { return 0 }
