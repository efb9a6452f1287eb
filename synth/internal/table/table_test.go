package table

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// workbook returns an xlsx file whose open sheet has notes, and whose second has a title, a header on row 3, and what fill adds.
func workbook(t *testing.T, fill func(book *excelize.File) error) *bytes.Buffer {
	t.Helper()
	book := excelize.NewFile()
	_, err := book.NewSheet("Guests")
	err = errors.Join(err,
		book.SetCellStr("Sheet1", "A1", "Notes"), book.SetCellStr("Guests", "A1", "Our guests"),
		book.SetSheetRow("Guests", "A3", &[]string{"Name", "Value"}), fill(book))
	if err != nil {
		t.Fatal(err)
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestCellsAreReadAsTheSheetShowsThem(t *testing.T) {
	const shortDate = 14
	for _, c := range []struct {
		value     any
		builtIn   int
		custom    string
		shortDate string
		want      string
	}{
		{value: 46585, custom: "dddd d mmmm yyyy", want: "Saturday 17 July 2027"},
		{value: 46585, custom: `dd\.mm\.yy`, want: "17.07.27"},
		{value: 46585, builtIn: shortDate, want: "17 Jul 2027"},
		{value: 46585, builtIn: shortDate, shortDate: "DD/MM/YYYY", want: "17/07/2027"},
		{value: 0.6875, builtIn: 20, want: "16:30"},
		{value: 1250.7, custom: `"£"#,##0.00`, want: "£1,250.70"},
		{value: 501, custom: "00000", want: "00501"},
		{value: 0.15, builtIn: 9, want: "15%"},
		{value: 0.30000000000000004, want: "0.3"},
		{value: 447700900461, want: "447700900461"},
		{value: 3753.1 / 3, want: "1251.033333"},
		{value: "51.507351234567", want: "51.507351234567"},
		{value: 1.0 / 3, custom: "0.000000000000", want: "0.333333333333"},
		{value: true, want: "TRUE"},
		{value: "1 High St\r\nWick", want: "1 High St\nWick"},
	} {
		file := workbook(t, func(book *excelize.File) error {
			style := excelize.Style{NumFmt: c.builtIn}
			if c.custom != "" {
				style.CustomNumFmt = &c.custom
			}
			id, err := book.NewStyle(&style)
			return errors.Join(err, book.SetCellValue("Guests", "B4", c.value), book.SetCellStyle("Guests", "B4", "B4", id))
		})
		got, err := Read(file, "g.xlsx", []string{"value"}, Options{ShortDate: c.shortDate})
		if err != nil || got.Rows[0].Cells["value"] != c.want || got.Rows[0].Number != 4 || got.Worksheet != "Guests" {
			t.Errorf("%v: got %+v, %v; want %q", c.value, got.Rows, err, c.want)
		}
	}
}

func TestHiddenRowsAreLeftOutAndFormulasNeedResults(t *testing.T) {
	file := workbook(t, func(book *excelize.File) error {
		return errors.Join(
			book.SetSheetCol("Guests", "A5", &[]string{"Ann", "Bo", "Cy"}), book.SetRowVisible("Guests", 6, false),
			book.SetCellStr("Guests", "B5", "#N/A"), book.SetCellFormula("Guests", "B7", "1+1"))
	})
	got, err := Read(file, "g.xlsx", []string{"Name", "Value"}, Options{})
	if err != nil || len(got.Rows) != 2 || got.Rows[1].Cells["name"] != "Cy" || !slices.Equal(got.Hidden, []int{6}) {
		t.Fatalf("got %+v, %v", got, err)
	}
	report := got.Report(got.Faults).Error()
	if !strings.Contains(report, "row 5, column B (Value): #N/A") || !strings.Contains(report, "row 7, column B (Value): its formula") {
		t.Error(report)
	}
}

func TestTextRowsAreNumberedAsASpreadsheetDoes(t *testing.T) {
	const text = "sep=;\r\nName;Address\r\nAnn;\"1 High St\r\nWick\"\r\n\r\n#REF!;\"a\r\n\r\nb\"\r\n#REF!;\r\nBo;\r\n#REF!;x"
	got, err := Read(strings.NewReader(text), "g.csv", []string{"Name"}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if report := got.Report(got.Faults).Error(); !strings.HasPrefix(report, "g.csv, rows 4-5, 7, column A (Name): #REF!") {
		t.Error(report)
	}
	if headings, err := Headings(strings.NewReader(text), "g.csv", Options{}); !slices.Equal(headings, []string{"Name", "Address"}) {
		t.Errorf("the headings are %q: %v", headings, err)
	}
}

func TestOtherFilesSayWhatToSave(t *testing.T) {
	for _, data := range []string{"PK\x03\x04 cut short", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 an old xls"} {
		if _, err := Read(strings.NewReader(data), "g.xls", []string{"Name"}, Options{}); err == nil || !strings.Contains(err.Error(), "save it as plain xlsx") {
			t.Errorf("got %v", err)
		}
	}
}
