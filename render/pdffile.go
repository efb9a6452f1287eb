package render

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
)

// pdfFile writes numbered objects straight out, and keeps only their offsets.
// PDF libraries hold the whole document in memory, which a long one cannot afford.
type pdfFile struct {
	out      *bufio.Writer // keeps the first write error
	written  int
	offsets  []int // by object number, from 1
	deflater *zlib.Writer
	packed   bytes.Buffer
}

func newPDFFile(w io.Writer) *pdfFile {
	f := &pdfFile{out: bufio.NewWriter(w)}
	f.deflater, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed)
	f.printf("%%PDF-1.6\n%%\xe2\xe3\xcf\xd3\n")
	return f
}

func (f *pdfFile) printf(format string, args ...any) {
	n, _ := fmt.Fprintf(f.out, format, args...)
	f.written += n
}

// reserve returns the number of an object to be written later.
func (f *pdfFile) reserve() int {
	f.offsets = append(f.offsets, 0)
	return len(f.offsets)
}

// put writes a dictionary as the object of a reserved number, which it returns.
func (f *pdfFile) put(number int, format string, args ...any) int {
	f.offsets[number-1] = f.written
	f.printf("%d 0 obj\n<<%s>>\nendobj\n", number, fmt.Sprintf(format, args...))
	return number
}

// stream writes data as it is, and returns its object's number.
func (f *pdfFile) stream(entries string, data []byte) int {
	f.offsets = append(f.offsets, f.written)
	f.printf("%d 0 obj\n<<%s/Length %d>>\nstream\n", len(f.offsets), entries, len(data))
	n, _ := f.out.Write(data)
	f.written += n
	f.printf("\nendstream\nendobj\n")
	return len(f.offsets)
}

// deflated is stream with compression.
func (f *pdfFile) deflated(entries string, data []byte) int {
	f.packed.Reset()
	f.deflater.Reset(&f.packed)
	_, _ = f.deflater.Write(data) // a bytes.Buffer takes all
	_ = f.deflater.Close()
	return f.stream(entries+"/Filter/FlateDecode", f.packed.Bytes())
}

// close writes the cross-reference table and the trailer.
func (f *pdfFile) close(catalogue, info int) error {
	table := f.written
	f.printf("xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		f.printf("%010d 00000 n \n", offset)
	}
	f.printf("trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(f.offsets)+1, catalogue, info, table)
	return f.out.Flush()
}
