package linkfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		saved              encoding.Encoding
		title, label, name string
	}{
		{unicode.UTF8, "Menu", "", "utf-8"},
		{unicode.UTF8, "Café", "", "utf-8"},
		{unicode.UTF8, "é <meta charset=gbk> é", "", "utf-8"},
		{unicode.UTF8, "é" + strings.Repeat("菜", 400), "", "utf-8"},
		{unicode.UTF8BOM, "Меню", "windows-1251", "utf-8"},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "Меню", "", "utf-16be"},
		{utf16LE, "Menu", "", "utf-16le"},
		{utf16LE, "一菜单", "", "utf-16le"},
		{utf16BE, "一菜单", "", "utf-16be"},
		{charmap.Windows1252, "Café", "latin1", "windows-1252"},
		{charmap.Windows1251, "Меню дня", " CP1251 ", "windows-1251"},
		{charmap.KOI8R, "Меню дня", "koi8-r", "koi8-r"},
		{simplifiedchinese.GBK, "今日菜单", "gb2312", "gbk"},
		{traditionalchinese.Big5, "今日菜單", "big5", "big5"},
		{japanese.ShiftJIS, "ポイント表", "Shift_JIS", "shift_jis"},
		{japanese.EUCJP, "本日のメニュー", "euc-jp", "euc-jp"},
		{japanese.ISO2022JP, "本日のメニュー", "iso-2022-jp", "iso-2022-jp"},
	} {
		f, rows := read(t, encode(t, c.saved, "url,title\nhttps://a.test/,"+c.title), Options{Encoding: c.label})
		equal(t, summarise(rows), "https://a.test/ title="+c.title)
		equal(t, f.Encoding, c.name)
		equal(t, f.Warnings, nil)
	}
}

func TestAnAssumedEncodingNamesTheOption(t *testing.T) {
	f, _ := read(t, encode(t, charmap.Windows1251, "url,title\na.test,Меню дня"), Options{})
	equal(t, f.Encoding, "windows-1252")
	equal(t, len(f.Warnings), 1)
	contains(t, f.Warnings[0], "choose its encoding")
}

func TestEncodingsThatAreRefused(t *testing.T) {
	for _, label := range []string{"russian", "iso-2022-kr", "utf-8; a=b"} {
		refused(t, table, Options{Encoding: label}, "no encoding “"+label+"”")
	}
	refused(t, encode(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), table), Options{}, "UTF-8")
}
