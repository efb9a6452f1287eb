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

// Reserve returns the number of an object to be written later.
func (f *pdfFile) Reserve() int {
	f.offsets = append(f.offsets, 0)
	return len(f.offsets)
}

// Object writes a reserved object. Unless stream is nil, body is its dictionary, with its length.
func (f *pdfFile) Object(number int, body string, stream []byte) {
	f.offsets[number-1] = f.written
	f.printf("%d 0 obj\n%s\n", number, body)
	if stream != nil {
		f.printf("stream\n")
		n, _ := f.out.Write(stream)
		f.written += n
		f.printf("\nendstream\n")
	}
	f.printf("endobj\n")
}

// put writes a dictionary as the object of a reserved number, which it returns.
func (f *pdfFile) put(number int, format string, args ...any) int {
	f.Object(number, "<<"+fmt.Sprintf(format, args...)+">>", nil)
	return number
}

// stream writes data as it is, and returns its object's number.
func (f *pdfFile) stream(entries string, data []byte) int {
	number := f.Reserve()
	f.Object(number, fmt.Sprintf("<<%s/Length %d>>", entries, len(data)), data)
	return number
}

// Deflated is stream with compression.
func (f *pdfFile) Deflated(entries string, data []byte) int {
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
