package main

import (
	"image/color"
	"math"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

var (
	slate = color.NRGBA{0x2f, 0x45, 0x58, 0xff}
	mist  = color.NRGBA{0x8f, 0xa3, 0xb3, 0xff}
)

// guides draws the lines or boxes of a field, whose own unit is that many millimetres.
func (p *printer) guides(field page.Field, unit float64) {
	left, top, width, height := field.Box[0]*unit, field.Box[1]*unit, field.Box[2]*unit, field.Box[3]*unit
	switch field.Kind {
	case "line", "signature":
		lines := max(field.Lines, 1)
		for i := range lines {
			y := top + height*float64(i+1)/float64(lines)
			p.line(left, y, left+width, y)
		}
	case "comb":
		groups, cells := field.Groups, field.Cells
		for _, group := range groups {
			cells += group
		}
		if groups == nil {
			groups = []int{cells}
		}
		cell := (width - field.Gap*unit*float64(len(groups)-1)) / float64(cells)
		for _, group := range groups {
			p.rectangle(left, top, cell*float64(group), height)
			for range group {
				p.line(left, top, left, top+height)
				left += cell
			}
			left += field.Gap * unit
		}
	case "table":
		p.rectangle(left, top, width, height)
		for row := range field.Rows {
			y := top + height*float64(row)/float64(field.Rows)
			p.line(left, y, left+width, y)
		}
		for _, column := range field.Columns {
			p.line(left, top, left, top+height)
			left += column * unit
		}
	default:
		p.rectangle(left, top, width, height)
	}
}

func cheque(fields []page.Field) *printer {
	const pixel = 0.1
	p := newPrinter(175, 80, color.NRGBA{0xee, 0xf6, 0xf2, 0xff})
	p.DPI = 25.4 / pixel
	p.use(color.NRGBA{0xc9, 0xe2, 0xd8, 0xff}, 0.14)
	for wave := range 14 {
		p.curve(200, func(t float64) samples.Point {
			return samples.Point{X: 175 * t, Y: 57 + 7*math.Sin(2*math.Pi*(3*t+float64(wave)/14))*math.Cos(2*t)}
		})
	}
	p.use(slate, 0.22)
	for _, field := range fields {
		p.guides(field, pixel)
	}
	p.print(7, 11, 5, true, "Bank of Nowhere")
	p.print(7, 15.5, 2.3, false, "1 Example Street, Anytown")
	p.print(110, 12, 2.6, false, "Date")
	p.print(7, 28.3, 3, false, "Pay")
	p.print(7, 38.3, 3, false, "Sum")
	p.print(125, 41.5, 5.5, false, "£")
	p.print(115, 68.3, 2.2, false, "Signature")
	p.print(7, 75, 3.4, false, "000123   00-00-00   00000000")
	p.print(128, 75, 2.6, true, "SPECIMEN · NO VALUE")
	return p
}

func claimForm(fields []page.Field) *printer {
	above := map[string]string{
		"surname": "Surname, in capitals", "given-name": "Given name", "born": "Date of birth (DD MM YYYY)",
		"address": "Address", "phone": "Telephone", "email": "Email", "details": "Details", "iban": "IBAN",
	}
	beside := map[string]string{"purpose": "Travel", "purpose-training": "Training", "purpose-other": "Other", "receipts": "Receipts are attached"}
	p := newPrinter(210, 297, color.NRGBA{})
	p.use(mist, 0.2)
	for _, field := range fields {
		p.guides(field, 1)
	}
	p.use(slate, 0.4)
	for _, field := range fields {
		left, top := field.Box[0], field.Box[1]
		if caption, ok := above[field.Name]; ok {
			p.print(left, top-1.3, 2.6, false, caption)
		}
		if caption, ok := beside[field.Name]; ok {
			p.print(left+7, top+3.7, 3.2, false, caption)
		}
	}
	p.print(20, 24, 7.5, true, "Claim for expenses")
	p.print(20, 30, 3, false, "Society of Lighthouse Keepers · Form E1 · A specimen")
	for i, heading := range []string{"1  About you", "2  Purpose", "3  Expenses", "4  Payment"} {
		y := []float64{39.5, 116, 171, 230.5}[i]
		p.print(20, y, 3.8, true, heading)
		p.line(20, y+1.6, 190, y+1.6)
	}
	p.print(21, 176.7, 2.6, false, "Date")
	p.print(57, 176.7, 2.6, false, "What for")
	p.print(159, 176.7, 2.6, false, "Amount")
	p.print(146, 219.7, 3.2, true, "Total")
	p.print(20, 274.5, 2.6, false, "Date")
	p.print(110, 274.5, 2.6, false, "Signature")
	return p
}
