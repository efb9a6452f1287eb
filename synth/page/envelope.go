package page

import "github.com/ductus/ductus/samples"

// What sorting machines need kept clear on an envelope, in millimetres.
const (
	postageHeight = 40 // along the top, for stamps and postmarks
	barcodeHeight = 18 // along the bottom
	envelopeEdge  = 15
)

// addressEnlargement is how much larger people write an address than a letter.
const addressEnlargement = 1.15

// addressBox returns where the recipient's address goes: below the postage, and about the middle.
func addressBox(envelope Size) samples.Box {
	const widest = 125
	right := envelope.Width - envelopeEdge
	return samples.Box{
		Min: samples.Point{X: max(right-widest, 0.3*envelope.Width), Y: max(postageHeight+2, 0.4*envelope.Height)},
		Max: samples.Point{X: right, Y: envelope.Height - barcodeHeight},
	}
}

// returnAddressBox returns where the sender's address goes: top left, beside the postage.
func returnAddressBox(envelope Size) samples.Box {
	const inset = 8
	return samples.Box{
		Min: samples.Point{X: inset, Y: inset},
		Max: samples.Point{X: 0.42 * envelope.Width, Y: postageHeight - 4},
	}
}

// addressesEnvelope reports whether the text is an address, as it is on an envelope unless the options place it.
func (o Options) addressesEnvelope() bool {
	placed := o.Box != (samples.Box{}) || o.Margins != nil || o.Align != Left || o.Anchor != Top
	return o.Envelope && !placed && !o.Paper.Lined()
}
