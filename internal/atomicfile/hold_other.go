//go:build !unix || aix

package atomicfile

import "os"

// hold has nothing to do on Windows, where nobody can remove a file that its writer has open.
func hold(*os.File) error { return nil }
