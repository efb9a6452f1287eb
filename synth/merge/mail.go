package merge

import (
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
	"golang.org/x/net/idna"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/internal/placeholder"
)

// Mail holds templates for the headers of messages. Any may be empty.
type Mail struct{ From, To, Subject string }

// header returns a row's message header. A cell can give one address or words of the subject, and nothing more.
func (m Mail) header(cells map[string]string) (mail.Header, error) {
	oneLine := func(template string) string {
		return strings.Join(strings.Fields(placeholder.Fill(template, cells, false)), " ")
	}
	var header mail.Header
	header.Set("Comments", raster.SyntheticMark.Value)
	header.Set("X-Unsent", "1") // mail programs open it as a draft, and date it when it is sent
	if subject := oneLine(m.Subject); needsEncoding(subject) {
		header.Set("Subject", encodeWords(subject))
	} else if subject != "" {
		header.Set("Subject", subject)
	}
	for _, field := range [...][2]string{{"To", m.To}, {"From", m.From}} {
		if field[1] == "" {
			continue
		}
		address, err := fillAddress(field[1], oneLine)
		if err != nil {
			return header, fmt.Errorf("%s: %.100q is not one mail address; write it as ann@example.org", field[0], oneLine(field[1]))
		}
		header.Set(field[0], address)
	}
	return header, nil
}

// fillAddress fills the two parts of "Name <address>" apart, so that nothing in a name can change the address.
// The domain is written in ASCII. What stands before the @ has no such form, and stays UTF-8, as RFC 6532 allows.
func fillAddress(template string, fill func(string) string) (string, error) {
	bracket := strings.LastIndex(template, "<")
	address, err := mail.ParseAddress(fill(template[max(bracket, 0):]))
	if err != nil {
		return "", err
	}
	if bracket > 0 {
		address.Name = fill(strings.Trim(template[:bracket], `" `))
	}
	at := strings.LastIndex(address.Address, "@") + 1
	if domain := address.Address[at:]; !isASCII(domain) {
		if domain, err = idna.Lookup.ToASCII(domain); err != nil {
			return "", err
		}
		address.Address = address.Address[:at] + domain
	}
	if needsEncoding(address.Name) {
		return encodeWords(address.Name) + " " + (&mail.Address{Address: address.Address}).String(), nil
	}
	return address.String(), nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// needsEncoding reports whether a header's text would be misread, or could not be folded, as it stands.
func needsEncoding(text string) bool {
	const longestWord = 60
	unfoldable := slices.ContainsFunc(strings.Fields(text), func(word string) bool { return len(word) > longestWord })
	return !isASCII(text) || strings.Contains(text, "=?") || unfoldable
}

// encodeWords returns text as RFC 2047 encoded words that fit a line of 76 characters with the header's name.
// Package mime's own fill a line without it.
func encodeWords(text string) string {
	const mostBytes = 39
	var words []string
	for text != "" {
		end := min(len(text), mostBytes)
		for end < len(text) && end > mostBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		words = append(words, "=?utf-8?b?"+base64.StdEncoding.EncodeToString([]byte(text[:end]))+"?=")
		text = text[end:]
	}
	return strings.Join(words, " ")
}

// writeMail writes a message that shows the pages as pictures, with the text as their alternative.
// pages is read twice: once for the HTML, which comes first, and once for the pictures.
func writeMail(w io.Writer, header mail.Header, text string, pages iter.Seq2[*render.Page, error], encoder *render.Encoder) error {
	const cssPixelsPerMM, enlargement = 96 / 25.4, 1.15
	var body strings.Builder
	count := 0
	for page, err := range pages {
		if err != nil {
			return err
		}
		count++
		fmt.Fprintf(&body, `<p><img src="cid:page%d@ductus" width="%.0f" style="max-width:100%%;height:auto" alt="%s"></p>`+"\n",
			count, page.Width*cssPixelsPerMM*enlargement, html.EscapeString(page.Ink.Text))
	}

	// Neither quoted-printable nor base64 can spell "=_", so fixed boundaries are safe, and the bytes repeat.
	header.SetContentType("multipart/alternative", map[string]string{"boundary": "=_alternative"})
	root, err := message.CreateWriter(w, header.Header)
	if err != nil {
		return err
	}
	if err := writeText(root, "text/plain", text); err != nil {
		return err
	}
	var together message.Header
	together.SetContentType("multipart/related", map[string]string{"boundary": "=_related", "type": "text/html"})
	related, err := root.CreatePart(together)
	if err != nil {
		return err
	}
	if err := writeText(related, "text/html", "<!DOCTYPE html>\n<html><body>\n"+body.String()+"</body></html>\n"); err != nil {
		return err
	}
	count = 0
	for page, err := range pages {
		count++
		if err == nil {
			err = writePicture(related, count, page, encoder)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(related.Close(), root.Close())
}

func writeText(parent *message.Writer, mediaType, text string) error {
	var header message.Header
	header.SetContentType(mediaType, map[string]string{"charset": "utf-8"})
	header.Set("Content-Transfer-Encoding", "quoted-printable")
	part, err := parent.CreatePart(header)
	if err != nil {
		return err
	}
	_, err = io.WriteString(part, text)
	return errors.Join(err, part.Close())
}

func writePicture(parent *message.Writer, number int, page *render.Page, encoder *render.Encoder) error {
	var header message.Header
	header.SetContentType(render.PNG.MediaType(), nil)
	header.SetContentDisposition("inline", map[string]string{"filename": fmt.Sprintf("page%d.png", number)})
	header.Set("Content-ID", fmt.Sprintf("<page%d@ductus>", number))
	header.Set("Content-Transfer-Encoding", "base64")
	part, err := parent.CreatePart(header)
	if err != nil {
		return err
	}
	return errors.Join(encoder.Encode(part, page), part.Close())
}
