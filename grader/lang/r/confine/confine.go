// Package confine starts a program that can read only what it is told it may,
// write only in one folder, and reach no network and no other process.
package confine

// A Policy says what a program may have.
type Policy struct {
	// Read are the files and folders that it may read, and Scratch the one that it may write in.
	Read    []string
	Scratch string
	// These are in bytes.
	AddressSpace, FileSize uint64
}
