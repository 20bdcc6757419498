package linkfile

import (
	"regexp"
	"slices"
	"strings"
)

// side is what a header says about which end of a redirect its column is. Of two columns of addresses, the one with
// the greater side is the destination.
type side int

const (
	sideShort side = iota - 2
	sideOld
	sideUnknown
	// sideOriginal is the destination beside a short URL, and the old address beside a new one.
	sideOriginal
	sideNew
	sideDestination
)

// sideWords are in the order in which they count, so that "redirect from" is old and "new short link" is short.
var sideWords = []struct {
	side  side
	words []string
}{
	{sideShort, wordList("short shortened shortlink vanity alias slug kurz kurzlink court courte corta corto curto " +
		"короткая короткий 短 단축")},
	{sideOld, wordList("old from source src origin legacy previous former request requested inbound incoming " +
		"alt alte alter von quelle ancien ancienne antigua antiguo antiga antigo origen origem origine vecchio " +
		"oud oude van stary старый старая откуда источник 旧 舊 元 来源 이전 기존")},
	{sideDestination, wordList("destination dest dst target to long ziel nach cible vers destino destinazione " +
		"doel naar куда длинная целевая назначение 目标 目標 长 長 先 대상")},
	{sideNew, wordList("new final redirect redirects redirected redirection neu neue neuer nouveau nouvelle " +
		"nueva nuevo nova novo nuovo nieuw nieuwe nowy новый новая 新")},
	{sideOriginal, wordList("original orig full исходная 原")},
}

var (
	// addressWords name an address without saying which.
	addressWords = wordList("url urls uri link links path address page location redirect href lien enlace adresse " +
		"adres pfad ссылка адрес путь 链接 連結 网址 網址 地址 リンク 링크 주소") //nolint:misspell // Dutch and Polish.
	// codeWords may name a column of codes.
	codeWords = wordList("id code hash key token handle shortcut kod codigo codice код")
	// unrelatedWords name an address that is neither end of the redirect.
	unrelatedWords = wordList("image img images photo picture thumbnail thumb icon favicon logo avatar screenshot " +
		"preview video og qr qrcode referrer referer referrers referral utm ios android apple fallback expired " +
		"stats statistics analytics edit delete admin api webhook folder group category")
)

func wordList(words string) (list []string) {
	for word := range strings.FieldsSeq(words) {
		list = append(list, normalise(word))
	}
	return list
}

var headerWord = regexp.MustCompile(`\p{Lu}+[\p{Ll}\pM]*|[\p{Ll}\pM]+|[\p{Lo}\p{Lm}]+`)

// hint is a header as its words, in normalised form.
type hint []string

func hintOf(header string) (h hint) {
	if len(header) > maxKeyBytes {
		return nil
	}
	for _, word := range headerWord.FindAllString(header, -1) {
		word = normalise(word)
		// Words may be written as one, as in OLDURL.
		for _, ending := range []string{"url", "link", "path"} {
			if start, found := strings.CutSuffix(word, ending); found && start != "" {
				h, word = append(h, start), ending
			}
		}
		h = append(h, word)
	}
	return h
}

// isListed also finds a word within Chinese or Japanese, which have no spaces.
func isListed(word string, list []string) bool {
	return slices.ContainsFunc(list, func(listed string) bool {
		return word == listed || []rune(listed)[0] >= '\u3000' && strings.Contains(word, listed)
	})
}

func (h hint) has(list []string) bool {
	return slices.ContainsFunc(h, func(word string) bool { return isListed(word, list) })
}

func (h hint) side() side {
	for _, s := range sideWords {
		if h.has(s.words) {
			return s.side
		}
	}
	return sideUnknown
}

// saysOld reports whether it names an old address in words that, unlike "source", mean nothing else.
func (h hint) saysOld() bool {
	return h.side() == sideOld && h.namesAddress() && !h.has([]string{"source", "src", "origin", "from"})
}

// namesAddress reports whether all its words are about addresses, as in "Old URL" and unlike "Valid from".
func (h hint) namesAddress() bool {
	return len(h) > 0 && !slices.ContainsFunc(h, func(word string) bool {
		return hint{word}.side() == sideUnknown && !isListed(word, addressWords)
	})
}

// isPlain reports whether none of its words is about addresses.
func (h hint) isPlain() bool {
	return h.side() == sideUnknown && !h.has(addressWords) && !h.has(unrelatedWords)
}
