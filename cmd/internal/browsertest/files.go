package browsertest

// File is a file that the user has, or that the page gives them.
type File struct {
	Name string
	Data []byte
}

const transferOf = `(files) => {
	const transfer = new DataTransfer();
	for (const {Name, Data} of files) transfer.items.add(new File([Uint8Array.from(atob(Data ?? ""), (c) => c.charCodeAt(0))], Name));
	return transfer;
}`

// Upload chooses files in a file input.
func (p *Page) Upload(selector string, files ...File) {
	p.t.Helper()
	p.Wait(query(selector))
	apply[any](p, `(selector, files) => {
		const input = document.querySelector(selector);
		input.files = (`+transferOf+`)(files).files;
		input.dispatchEvent(new Event("change", {bubbles: true}));
	}`, selector, files)
}

// Drop drops files on an element.
func (p *Page) Drop(selector string, files ...File) {
	p.t.Helper()
	p.WaitFor(selector)
	apply[any](p, `(selector, files) => {
		const drop = new Event("drop", {bubbles: true, cancelable: true});
		document.querySelector(selector).dispatchEvent(Object.assign(drop, {dataTransfer: (`+transferOf+`)(files)}));
	}`, selector, files)
}

// Download clicks an element, and returns the file that the page then gives the browser to save.
func (p *Page) Download(selector string) File {
	p.t.Helper()
	Eval[any](p, `(() => {
		window.downloaded = undefined;
		const blobs = new Map();
		const create = URL.createObjectURL;
		URL.createObjectURL = (blob) => {
			const url = create(blob);
			blobs.set(url, blob);
			return url;
		};
		HTMLAnchorElement.prototype.click = function () {
			URL.createObjectURL = create;
			delete HTMLAnchorElement.prototype.click;
			const reader = new FileReader();
			reader.onload = () => { window.downloaded = {Name: this.download, Data: reader.result.split(",").at(-1)}; };
			reader.readAsDataURL(blobs.get(this.href));
		};
	})()`)
	p.Click(selector)
	p.Wait("window.downloaded")
	return Eval[File](p, "window.downloaded")
}
