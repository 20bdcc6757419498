package linkfile

import (
	"strings"
	"testing"
)

const (
	yourlsValues = "('menu','https://a.test/','Menu','2024-03-01 10:00:00','192.0.2.1',41)"
	yourlsMenu   = "https://a.test/ /menu title=Menu clicks=41 createdAt=2024-03-01T10:00:00Z redirectStatus=301"
	yourlsInsert = "INSERT INTO yourls_url (keyword, url, title) VALUES "
)

var yourlsCases = []ruleCase{
	{text: "INSERT INTO `go_url` VALUES " + yourlsValues + ";", want: yourlsMenu},
	{text: "replace into `db`.`url` values\n" + yourlsValues + " ON DUPLICATE KEY UPDATE a=VALUES(a)",
		want: yourlsMenu},
	{text: "CREATE TABLE IF NOT EXISTS `old` (`url` text COMMENT 'a, b', `n` decimal(4,2), clicks int, " +
		"`keyword` varchar(9), `timestamp` timestamp, PRIMARY KEY (`keyword`), KEY `a` (`n`,`url`));\n" +
		"INSERT IGNORE INTO `old` VALUES ('https://a.test/',-1.5,'7','007',NOW());",
		want: "https://a.test/ /007 clicks=7 redirectStatus=301"},
	{text: "INSERT INTO yourls_url VALUES ('menu','https://a.test/','0000-00-00 00:00:00','192.0.2.1',0);",
		want: "https://a.test/ /menu redirectStatus=301"},
	{text: yourlsInsert + `(_binary 'menu', 0x68747470733A2F2F612E746573742F, 'Ada\'s ''a'' \\ "b"); -- /* #');`,
		want: `https://a.test/ /menu title=Ada's 'a' \ "b"); -- /* # redirectStatus=301`},
	{text: yourlsInsert + "(X'6D656E75', \"https://a.test/\", NULL);", want: menuTo301},
	{text: "INSERT INTO yourls_log VALUES (1,'INSERT INTO yourls_url VALUES (\\'a\\')');"},
	{text: "-- " + yourlsInsert + "('a','b','c');\n/* " + yourlsInsert + "('a','b','c'); **/"},
	{text: "INSERT INTO seo_url VALUES (1,0,1,'product=1','menu');"},
	{text: yourlsInsert + "('', 'https://a.test/', '');", want: "!“keyword” is empty"},
	{text: yourlsInsert + "('menu', 'https://a.test/');", want: "!2 values, but the table has 3"},
	{text: yourlsInsert + "('menu', CONCAT('https://', 'a.test'), '');", want: "!“CONCAT” of column “url”"},
	{text: yourlsInsert + "('menu', 'https://a.te", want: "!breaks off"},
	{text: yourlsInsert + "('menu', '" + strings.Repeat("x", 2*maxRowBytes) + "', '');", want: "!1 MiB"},
	{text: "INSERT INTO yourls_url VALUES ('https://a.test/','menu','','2024-03-01 10:00:00','',1);", want: "!order"},
	{text: "INSERT INTO yourls_url SELECT * FROM old;", want: "!no VALUES"},
}

func TestYOURLSDump(t *testing.T) {
	checkRules(t, "YOURLS SQL dump", "INSERT INTO yourls_url VALUES "+yourlsValues+";", yourlsCases)
	refused(t, yourlsInsert+"\n('a','https://a.test/','Ada's'),\n('b','https://b.test/','');", Options{}, "line 2")
	refused(t, "CREATE TABLE `yourls_url` (`keyword` text, `url` text);", Options{}, "with its data")

	f, _ := read(t, "INSERT INTO a_url VALUES "+yourlsValues+"; INSERT INTO b_url VALUES "+yourlsValues, Options{})
	equal(t, len(f.Warnings), 1)
	contains(t, f.Warnings[0], "a_url, b_url")
}

func TestYOURLSDumpWithLongLines(t *testing.T) {
	const n = 30_000
	_, rows := read(t, "-- MySQL dump 10.13\n"+
		"INSERT INTO `yourls_log` VALUES "+strings.Repeat("(1,'2024-03-01 10:00:00','menu','direct'),", n)+"(2);\n"+
		"INSERT INTO `yourls_url` VALUES "+strings.Repeat(yourlsValues+",", n)+yourlsValues+";\n", Options{})
	equal(t, len(rows), n+1)
	equal(t, rows[n].Line, 3)
	equal(t, summarise(rows[n:]), yourlsMenu)
}
