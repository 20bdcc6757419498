// Package visit defines the facts that may be kept about a visit. The redirect path finds them out, rules match
// them, and the click journal stores them, so they live below all three.
package visit

// Facts is all that may be kept about a visitor. Every field is printable ASCII, and "" if unknown.
// All but Referrer come from fixed sets, so that nothing made up by a client is stored through them.
type Facts struct {
	// Bot is "" for people and tools. For a bot, Device, Browser and OS are "".
	Bot string
	// Device is one of Devices, or "Tool".
	Device  string
	Browser string
	// OS is one of Systems.
	OS string
	// Referrer is a host of at most 253 bytes. It may share memory with the whole header: clone it to keep it long.
	Referrer string
	// Country is two upper-case letters.
	Country string
}

// Devices are the kinds of device that a person's browser can be on.
var Devices = []string{"Desktop", "Mobile", "Tablet", "TV"}

// Systems are the operating systems that are recognised.
var Systems = []string{
	"Windows", "HarmonyOS", "KaiOS", "Android", "iOS", "ChromeOS", "macOS", "Tizen", "webOS", "BSD", "Linux",
}
