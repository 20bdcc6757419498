package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func uploadFile(c *Client, purpose string, file []byte) gjson.Result {
	return c.Do(`mutation($file: String!) { imageUpload(base64: $file, purpose: `+purpose+`) {
		image { id url width height } userErrors { code field message } } }`,
		Vars{"file": base64.StdEncoding.EncodeToString(file)})
}

func clearPNG(t *testing.T, width, height int) []byte {
	var file bytes.Buffer
	Must(t, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

// sidewaysPhoto is white on its left half, and must be turned clockwise, which brings that half to the top.
func sidewaysPhoto(t *testing.T) []byte {
	photo := image.NewGray(image.Rect(0, 0, 1600, 40))
	draw.Draw(photo, image.Rect(0, 0, 800, 40), image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	Must(t, jpeg.Encode(&file, photo, nil))
	const exif = "\xff\xe1\x00\x24Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01" +
		"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00secret"
	return slices.Concat(file.Bytes()[:2], []byte(exif), file.Bytes()[2:])
}

func TestImagesAreRedrawnServedAndRemoved(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		card := uploadFile(owner, "CARD", sidewaysPhoto(t)).Get("image")
		path := picture.Path + card.Get("id").Str
		Equal(t, card.Get("url").Str, s.Config.PublicURL+path)
		served := s.Visit(path)
		NotContains(t, served.Body, "secret")
		Equal(t, served.Header.Get("Content-Type"), "image/jpeg")
		Equal(t, served.Header.Get("X-Content-Type-Options"), "nosniff")
		Contains(t, served.Header.Get("Content-Security-Policy"), "sandbox")
		drawn, err := jpeg.Decode(strings.NewReader(served.Body))
		Must(t, err)
		top, _, _, _ := drawn.At(15, 10).RGBA()
		bottom, _, _, _ := drawn.At(15, 1190).RGBA()
		Equal(t, []any{drawn.Bounds().Size(), top >> 15, bottom >> 15}, []any{image.Pt(30, 1200), uint32(1), uint32(0)})

		file := clearPNG(t, 1024, 16)
		logo := uploadFile(owner, "LOGO", file).Get("image")
		id := logo.Get("id").Str
		Equal(t, []int64{logo.Get("width").Int(), logo.Get("height").Int()}, []int64{512, 8})
		Equal(t, uploadFile(owner, "LOGO", file).Get("image.id").Str, id)
		found, _ := s.Images.IDOf(logo.Get("url").Str)
		foreign, _ := s.Images.IDOf("https://other.example" + picture.Path + id)
		Equal(t, []string{found, foreign}, []string{id, ""})

		for cause, file := range map[string][]byte{
			"empty":     nil,
			"SVG":       []byte(`<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>`),
			"HEIC":      []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00"),
			"not a PNG": []byte("<html>"),
			"damaged":   file[:len(file)-30],
			"animated": []byte("RIFF\x24\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02" + strings.Repeat("\x00", 9) +
				"ANIM\x06\x00\x00\x00\x00\x00\x00\x00\x00\x00"),
			"too many pixels": []byte("GIF89a\x88\x13\x88\x13\x00\x00\x00"),
			"3 MB":            make([]byte, 3_000_001),
		} {
			Contains(t, uploadFile(owner, "LOGO", file).Get("userErrors.0.message").Str, cause)
		}

		l := owner.Create(Vars{"url": "https://example.com/"})
		ownerID := gjson.Parse(owner.UserID()).Int()
		use := func(ownerID int64) error {
			return s.DB.Write(t.Context(), func(tx *database.Tx) error {
				return picture.Use(t.Context(), tx, "link:"+l.ID, ownerID, id)
			})
		}
		Equal(t, use(ownerID+1), error(picture.ErrNotFound))
		Must(t, use(ownerID))
		// Uploading it again must not start its week while it is in use.
		uploadFile(owner, "LOGO", file)
		imagesAfter := func(d time.Duration) int {
			s.Advance(d)
			Must(t, s.Images.RemoveUnused(t.Context()))
			return s.Rows("images")
		}
		const week = 7*24*time.Hour + time.Minute
		Equal(t, []int{imagesAfter(time.Hour), imagesAfter(week), s.Visit(path).Status}, []int{2, 1, 404})
		owner.Change(l, "linkTrash", "")
		owner.Do(`mutation($id: ID!) { linkPurge(id: $id) { __typename } }`, Vars{"id": l.ID})
		Equal(t, []int{imagesAfter(week), imagesAfter(week)}, []int{1, 0})

		team := owner.NewTeam("Team")
		uploadFile(team, "LOGO", file)
		Equal(t, imagesAfter(0), 1)
		team.Do(`mutation { workspaceDelete(name: "Team") { __typename } }`)
		Eventually(t, func() int { return imagesAfter(0) }, 0)

		s.Exec(`UPDATE users SET storage_limit = 100`)
		Equal(t, uploadFile(owner, "LOGO", file).Get("userErrors.0.code").Str, "STORAGE_FULL")
	})
}
