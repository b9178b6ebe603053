package manifest

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\uFEFF"

// plainText returns data as UTF-8, with LF line ends and no byte-order marks.
func plainText(data []byte) ([]byte, error) {
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return nil, fmt.Errorf("cannot decode the text: %w", err)
		}
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	// Files that were joined with cat keep a mark where each one began.
	data = bytes.ReplaceAll(data, []byte("\n"+byteOrderMark), []byte("\n"))
	data = bytes.TrimLeft(data, byteOrderMark)
	// Windows's copy command ends a joined file with Ctrl-Z.
	data = bytes.TrimSuffix(data, []byte("\x1a"))

	for offset := 0; offset < len(data); {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size == 1 {
			return nil, errorAt(lineAt(data, offset), "byte 0x%02X is not UTF-8; save the file as UTF-8", data[offset])
		}
		if r < ' ' && r != '\n' && r != '\t' {
			return nil, errorAt(lineAt(data, offset), "found the control character %U; is this a text file?", r)
		}
		offset += size
	}
	return data, nil
}

// wideEncoding recognises UTF-16 and UTF-32 by their byte-order mark or, since
// a manifest starts with an ASCII character, by where the zero bytes are.
func wideEncoding(data []byte) encoding.Encoding {
	if len(data) < 2 {
		return nil
	}
	little := (data[0] == 0xFF && data[1] == 0xFE) || (data[0] != 0 && data[1] == 0)
	switch {
	case bytes.HasPrefix(data, []byte{0, 0}):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case little && bytes.HasPrefix(data[2:], []byte{0, 0}):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case little:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0 || (data[0] == 0xFE && data[1] == 0xFF):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}
