package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"time"

	"github.com/tidwall/gjson"
)

// featureLoads are the costliest uses of pictures, reports, events and the further APIs. A feature that
// adds a costly request adds its load here.
var featureLoads = []heavyLoad{
	{name: "20 large pictures", prepare: withLargePicture, run: uploadAndRequestPictures},
	{name: "QR sheets with a logo", prepare: withLinks(1000), run: drawSheets},
	{name: "shared reports", prepare: withSharedReports, run: func(s *scene) {
		ranges := []string{"12m", "last-month", "30d", "last-week", "7d"}
		atOnce(200, func(i int) {
			rangeName := ranges[i/len(s.paths)%len(ranges)]
			s.stranger.send(http.MethodGet, s.paths[i%len(s.paths)]+"?range="+rangeName, "", nil)
		})
	}},
	{
		name: "20 webhooks and the feed", flags: []string{"--outbound-allow=127.0.0.1"},
		prepare: withWebhookBacklog, run: deliverAndReadEvents,
	},
	{name: "REST, Shlink and MCP lists", prepare: withLongLinks(2000), run: listThroughEachAPI},
	{name: "stacked years", prepare: withAYearOfClicks, run: func(s *scene) {
		const layers = `analytics(input: $input) { visitors stack { label series } }`
		atOnce(4, func(int) {
			s.noisy.graphQL(`query($input: AnalyticsInput!) `+aliased(4, layers), vars{"input": vars{
				"from": time.Now().AddDate(-1, 0, 0), "to": time.Now(), "timeZone": "Asia/Kathmandu",
				"stack": vars{"by": "REFERRER", "first": 20},
			}})
		})
	}},
}

// noisePNG returns a square picture as base64. It consists of blocks of random colours, so it stays large when it is
// scaled down and compressed again.
func noisePNG(pixels, blockPixels int) string {
	picture := image.NewNRGBA(image.Rect(0, 0, pixels, pixels))
	random := rand.New(rand.NewPCG(1, 2))
	for y := range pixels {
		row := picture.Pix[y*picture.Stride:][:picture.Stride]
		if y%blockPixels > 0 {
			copy(row, picture.Pix[(y-1)*picture.Stride:])
			continue
		}
		var colour uint32
		for x := range pixels {
			if x%blockPixels == 0 {
				colour = random.Uint32()
			}
			copy(row[4*x:], []byte{byte(colour), byte(colour >> 8), byte(colour >> 16), 0xff})
		}
	}
	var file bytes.Buffer
	check(png.Encode(&file, picture))
	return base64.StdEncoding.EncodeToString(file.Bytes())
}

// upload returns the image, which is empty if it was refused.
func (c *client) upload(picture, purpose string) gjson.Result {
	const upload = `mutation($file: String!, $purpose: ImagePurpose!) {
		imageUpload(base64: $file, purpose: $purpose) { image { id url } userErrors { code } } }`
	return c.graphQL(upload, vars{"file": picture, "purpose": purpose}).Get("image")
}

// withLargePicture makes a picture with as many pixels as an upload may have, and stores it once.
func withLargePicture(s *scene) {
	s.picture = noisePNG(4000, 8)
	s.paths = []string{pathIn(s.noisy.upload(s.picture, "CARD"))}
}

// pathIn returns the path of an object's url. It ends the benchmark if the object was not made.
func pathIn(object gjson.Result) string {
	return must(url.ParseRequestURI(object.Get("url").Str)).Path
}

// uploadAndRequestPictures uploads pictures while a stranger asks for one many times, and reads no answer.
func uploadAndRequestPictures(s *scene) {
	s.stranger.holdOpen(1000, s.linnet.url, s.stranger.rawRequest("GET "+s.paths[0], ""))
	atOnce(20, func(int) { s.noisy.upload(s.picture, "CARD") })
}

func drawSheets(s *scene) {
	logoID := s.noisy.upload(noisePNG(512, 1), "LOGO").Get("id").Str
	const draw = `mutation($ids: [ID!]!, $input: QrCodeInput!) {
		linksQrCodes(ids: $ids, input: $input) { qrCodes { file { base64 } } userErrors { code } } }`
	formats := []string{"SVG", "PNG"}
	atOnce(len(formats), func(i int) { // An account draws no more at once.
		s.noisy.graphQL(draw, vars{"ids": s.ids, "input": vars{"format": formats[i], "logoId": logoID}})
	})
}

// withSharedReports shares 20 tags. Each has a link with a year of clicks, and 500 long links whose destinations must
// be read in order to keep them off the page.
func withSharedReports(s *scene) {
	withAYearOfClicks(s)
	clicked := s.ids[0]
	withLongLinks(500)(s)
	tags := numbered(0, 20)
	s.noisy.graphQL(`mutation($ids: [ID!]!, $tags: [String!]!) { linksTag(ids: $ids, add: $tags) { __typename } }`,
		vars{"ids": append(s.ids, clicked), "tags": tags})
	for _, tag := range tags {
		const share = `mutation($tag: String) {
			sharedReportCreate(input: {tag: $tag, timeZone: "Asia/Kathmandu"}) { sharedReport { url } } }`
		s.paths = append(s.paths, pathIn(s.noisy.graphQL(share, vars{"tag": tag}).Get("sharedReport")))
	}
}

// withWebhookBacklog makes 20 webhooks that are switched off, and then 2,000 long links. Every other webhook's receiver
// never answers.
func withWebhookBacklog(s *scene) {
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // Only after that does the context end with the connection.
		if r.URL.Query().Has("silent") {
			<-r.Context().Done()
			return
		}
		s.noisy.outcomes.add("delivered")
	}))
	s.env.cleanups = append(s.env.cleanups, func() {
		receiver.Listener.Close()
		receiver.CloseClientConnections()
	})
	var hooks []string
	for i := range 20 {
		address := fmt.Sprint(receiver.URL, "/", i, []string{"", "?silent"}[i%2])
		const create = `mutation($url: String!) { webhookCreate(input: {url: $url}) { webhook { id } } }`
		hooks = append(hooks, s.noisy.graphQL(create, vars{"url": address}).Get("webhook.id").Str)
	}
	s.noisy.setWebhooks(hooks, false)
	withLongLinks(2000)(s)
	s.ids = hooks
}

func (c *client) setWebhooks(ids []string, enabled bool) {
	for _, id := range ids {
		const set = `mutation($id: ID!, $on: Boolean!) {
			webhookSetEnabled(id: $id, enabled: $on) { userErrors { code } } }`
		c.graphQL(set, vars{"id": id, "on": enabled})
	}
}

// deliverAndReadEvents switches the webhooks on, and reads the largest pages of the feed while they catch up.
func deliverAndReadEvents(s *scene) {
	const duration = 20 * time.Second // The silent receivers' first requests time out within that.
	s.noisy.setWebhooks(s.ids, true)
	end := time.Now().Add(duration)
	atOnce(4, func(int) {
		for time.Now().Before(end) {
			s.noisy.send(http.MethodGet, "/api/v1/events?limit=200", "", nil)
		}
	})
}

// listThroughEachAPI asks each API for a large page of long links, 30 times at once.
func listThroughEachAPI(s *scene) {
	const newToken = `mutation { apiTokenCreate(input: {name: "lists", scopes: [READ]}) { token } }`
	program := *s.noisy
	program.token = s.noisy.graphQL(newToken, nil).Get("token").Str
	findLinks := must(json.Marshal(vars{
		"jsonrpc": "2.0", "id": 1, "method": "tools/call",
		"params": vars{"name": "find_links", "arguments": vars{"search": "aaaa", "limit": 50}},
	}))
	atOnce(90, func(i int) {
		switch i % 3 {
		case 0:
			program.send(http.MethodGet, "/api/v1/links?limit=200&count=true", "", nil)
		case 1:
			size := []string{"500", "-1"}[i%2] // All of them are too many, which shows only once they are being read.
			program.send(http.MethodGet, "/api/shlink/rest/v3/short-urls?itemsPerPage="+size, "", nil,
				"X-Api-Key: "+program.token)
		default:
			program.send(http.MethodPost, "/api/mcp", "application/json", findLinks,
				"Accept: application/json, text/event-stream")
		}
	})
}
