package linkfile

import "github.com/tidwall/gjson"

// isPHPMyAdmin reports whether a list is phpMyAdmin's export: a header, and then databases and tables.
func isPHPMyAdmin(list gjson.Result) bool {
	return list.Get("0.type").Str == "header" && list.Get("0.version").Exists()
}

// phpMyAdmin reads the items of the open list. It passes over the tables that do not hold links.
func (d *document) phpMyAdmin() error {
	found := false
	readMember := func(key string) error {
		if key != "data" || !isRowOfLinks(d.ahead().Get("0")) {
			return d.skip()
		}
		found = true
		return d.walk(1)
	}
	if err := d.objects(func() error { return d.members(readMember) }); err != nil {
		return err
	}
	if !found {
		return invalid("The file is an export from phpMyAdmin, but has no table with codes and destinations. " +
			"Export the table of links, which YOURLS calls yourls_url. Export any other program's table as CSV.")
	}
	return nil
}

func isRowOfLinks(row gjson.Result) bool {
	return hasMember(row, namesDestination) && hasMember(row, func(key string, _ gjson.Result) bool {
		return knownHeaders[normalise(key)].field.givesCodes()
	})
}
