import Commands
import Platform
import TestSupport
import Testing

@testable import Observations

struct DataSetTests {
  @Test(arguments: [
    ("date,n|2020-02-28,1|2020-03-01,2", "", "0,1 2,2"),
    ("date,n|1900-02-28,1|1900-03-01,2", "", "0,1 1,2"),
    ("n,when|9,2020-01-15T23:00:00+01:00|,2020-01-08 00:00|4,2020-01-01", "", "0,4 14,9"),
    ("d;n|31.01.2020;1,5|01.02.2020;1.234,5", "", "0,1.5 1,1234.5"),
    ("d\tn|1/31/2020 12:00 AM\t1,234,567|2/1/2020\t2,000", "", "0,1234567 1,2000"),
    ("d,n|01/02/2020,1|02/02/2020,2", "dates=dmy", "0,1 1,2"),
    ("d,n|01/02/2020,1|02/02/2020,2", "dates=mdy", "0,1 31,2"),
    ("d,n|12/31/99,1|1/1/00,2", "", "0,1 1,2"),
    ("d,n|31 Dec 2020,1|\"January 2, 2021\",2", "", "0,1 2,2"),
    ("d,n|2020-W53,1|2021-W01,2", "", "0,1 7,2"), ("date,n|20200131,1|20200201,2", "", "0,1 1,2"),
    ("date,n|43861,1|43863,2", "", "0,1 2,2"), ("Day,n|1,5|3,6", "from=-1", "-1,5 1,6"),
    ("3|8|2.6E+01", "", "0,3 1,8 2,26"), ("day,n|0,|1,0|2,7", "", "1,0 2,7"),
    (
      "d;n|2020-01-01;303|2020-01-02;2.020|2020-01-03;1 336", "decimal=comma", "0,303 1,2020 2,1336"
    ),
    ("day,n|0,1.234|1,0.5", "", "0,1.234 1,0.5"), ("day,n|0,1.234", "decimal=comma", "0,1234"),
    ("Flu, a school, England||day,n|(days),(boys)|0,1|,|1,2|Source: a journal", "", "0,1 1,2"),
    ("\u{FEFF}\"day\", \"In Bed\",b,|0, \"1\",5,|1, 2,6,", "column=in_bed", "0,1 1,2"),
    ("day,x,n|0,\"a, \"\"b\"\"\",1|0,c,2|1,C,3", "where=x=c", "0,2 1,3"),
    ("day,n|0,1|day,n|1,2|2,3", "", "0,1 1,2 2,3"),
    ("day,2019,2020|0,1,2|1,3,4", "column=2020", "0,2 1,4"),
    ("a,b,n|2020-01-01,2020-01-07,1|2020-01-08,2020-01-14,2", "", "0,1 7,2"),
    ("week,n|1,5|3,6", "time=week weeks=steps", "0,5 2,6"),
    (",date,n|7,2020-01-02,2.0|3,2020-01-01,1.0", "", "0,1 1,2"),
    ("\"\",\"X\",\"day\",\"n\"|\"1\",1,0,5|\"2\",2,1,1e+05", "", "0,5 1,100000"),
    (",Unnamed: 0,day,n|0,0,0,5|1,1,1,6", "", "0,5 1,6"), (",0|0,5|1,6", "time=row", "0,5 1,6"),
    ("day\tn|1\t0\t5|2\t2\t6", "", "0,5 2,6"), ("day,|0,5|1,6", "", "0,5 1,6"),
    ("day,c,n|0,Côte d’Ivoire,1|0,Mali,2", "where=c=Côte~d'Ivoire", "0,1"),
    ("day,c,n|0,Timor-Leste,1|0,Mali,2", "where=c=Timor–Leste", "0,1"),
    ("day,l’an,n|0,1,2", "column=l'an", "0,1"),
    ("day,c,n|0,a\u{2028}b,1|1,a\u{85}b,2|1,c,3", "where=c=a~b", "0,1 1,2"),
    ("day,n\u{2028}0,1\u{2028}1,2", "", "0,1 1,2"),
    ("step,n|5,1|6,2", "", "5,1 6,2"), ("step,n|5,1|6,2", "from=0", "0,1 1,2"),
    ("day;n;r|0;303;1,5|1;2.020;0,9", "column=n", "0,303 1,2020"),
    ("day,n,note|0,1,checked|1,2|2", "", "0,1 1,2"), ("n|1|2|4|7", "time=row", "0,1 1,2 2,4 3,7"),
    ("day,n,x|0,1,\"a|b\"|1,3,", "", "0,1 1,3"), ("Tag;n|0;5|7;6", "", "0,5 7,6"),
    ("\"day\" \"n\"|\"1\" 0 5|\"2\" 2 6", "", "0,5 2,6"),
    ("day  n|  0  5| 10 200", "", "0,5 10,200"),
    ("Cases in 2020|n|5|1 276|2 250", "", "0,5 1,1276 2,2250"),
  ])
  func readsWithoutRemark(text: String, pairs: String, expected: String) throws {
    let data = try read(text, pairs)
    #expect(points(data) == expected)
    #expect(data.warnings == [])
  }

  @Test(arguments: [
    ("day,n|0,1|1,2|Total,3", "0,1 1,2", "Line 4, 'Total 3', is left out"),
    ("Population,763|day,n|0,1|1,2", "0,1 1,2", "Line 1, 'Population 763', is left out"),
    ("day,n|0,n/a|1,-|2,2", "2,2", "'n/a' is taken as a gap, not as 0, and so on 1 more line."),
    ("day,n|0,<NA>|1,2", "1,2", "'<NA>' is taken as a gap"),
    (",n|0,5|1,9", "0,5 1,9", "each row is a step"),
    (
      "day,n|0,4|1,-2|2,-1|3,9|4,1", "0,4 3,9 4,1",
      "2 negative counts are taken as gaps. The first is '-2', on line 3."
    ),
    ("day,n|0,X|1,2", "1,2", "'X' is taken as a gap"),
    ("n|1||3", "0,1 2,3", "Line 3 is empty, and is a gap."),
    ("x,n|Mon,1|Tue,|Wed,3", "0,1 2,3", "each row is a step"),
    ("d,n|2020-01-01,1|2020-01-02,2|2021-01-03,3", "0,1 1,2 368,3", "follows 367 steps"),
  ])
  func saysWhatItAssumed(text: String, expected: String, warning: String) throws {
    let data = try read(text)
    #expect(points(data) == expected)
    #expect(data.warnings.map { $0.contains(warning) } == [true])
  }

  @Test(arguments: [
    ("day,n|0,150|1,98.333|2,61.500", "", "'98.333' reads two ways"),
    ("day,n|0,\"1,234\"", "", "Add decimal=point for 1234, or decimal=comma for 1.234."),
    ("day;n|0;303|1;2.020", "", "Add decimal=comma for 2020, or decimal=point for 2.02."),
    (
      "day,tested,cases,deaths|1,90,4,0|2,7,1|3,140,12,1", "column=cases",
      "Line 3: There are 3 cells"
    ),
    ("n|1|2|4|7", "", "Line 5: This is the sum"),
    ("day,n,x|0,1,\"a|1,2,b\"|2,3,", "", "Line 2: A quote takes in the rows down to line 3"),
    ("t,n|0,5|7,6|21,2", "column=n", "Add time=t if it counts steps"),
    ("quarter,n|1,5|2,6", "column=n", "'quarter' may be the time"),
    ("period,n|2021-Q1,5|2021-Q2,6", "", "'period' may be the time"),
    ("", "", "It is empty."), ("date,n", "", "No cell holds a number."),
    ("d,n|01/02/2020,1|02/02/2020,2", "", "with dates=dmy or dates=mdy."),
    ("d,n|20-03-14,1|20-03-15,2", "", "with dates=dmy or dates=ymd."),
    ("d,n|13/02/2020,1|02/14/2020,2", "", "Line 3: '02/14/2020' is no day"),
    ("d,n|2021-02-28,1|2021-02-29,2", "", "Line 3: '2021-02-29' is no day"),
    (
      "d,x,n|2020-01-01,a,1|2020-01-01,b,2", "",
      "twice: see line 2. Delete one, or keep one series with where=x=a."
    ),
    ("day,a,b|0,1,2", "", "'a' and 'b'. Choose one with column=NAME."),
    ("day,a,a|0,1,2", "column=a", "both named"), ("day,a|0,1", "column=b", "It has 'day' and 'a'."),
    ("day,x,n|0,a,1", "where=x=b", "No row has 'b' under 'x'. It has 'a'."),
    ("a,b,n|2020-01-01,2020-01-07,1|2020-01-02,2020-01-07,2", "", "time=NAME"),
    ("day,n|0,1.234|1,5", "", "Add decimal=comma for 1234, or decimal=point for 1.234."),
    ("day;n|0;1.5|1;2,5", "", "Line 3: '2,5' is not a number where"),
    ("day,n|0,987|1,1,234", "", "Line 3: There are 3 cells under 2 columns."),
    ("day,n,x|0,9,|1,1,234,|2,8,|3,7,", "", "Line 3: There are 4 cells"),
    ("day,n|0,about 3|1,5", "", "Line 2: 'about 3' is not a number."),
    ("day,n|0,-1", "", "too low"), ("day,n|0,1e400", "", "Line 2: '1e400' is"),
    ("day,n|0,1|0.5,2", "", "'0.5' under 'day' is not a whole number."),
    ("d,n|2020-01-01,1|2020-01-2x,2", "", "Line 3: '2020-01-2x' under 'd' is not a date"),
    ("d,n|2020-01-01,1|,2|2020-01-03,2", "", "Line 3: '' under 'd' is not a date"),
    ("date,n|22 janv.,1", "", "add time=row"), ("day,n|0,\"1|1,2", "", "never closed"),
    ("day,a|0,1||day,b|1,5|2,6", "", "one table a file"),
    ("day,n|1,1,234|2,1,500", "", "There are 3 cells"),
    ("day,n|0,1|2000000,2", "", "1,000,000"),
    ("PK\u{3}\u{4}", "", "Excel or zip file, not a CSV file."),
    ("1", "as=recovered", "Use sick, new_cases"),
    ("1", "colum=a", "Did you mean 'column'?"),
  ])
  func refuses(text: String, pairs: String, cause: String) {
    let refusal = #expect(throws: Refusal.self) { try read(text, pairs) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }

  @Test func readsUTF16() throws {
    let bytes = "\u{FEFF}day\tFälle\r\n0\t3\r\n7\t4\r\n".utf16.flatMap {
      [UInt8($0 & 255), UInt8($0 >> 8)]
    }
    let data = try DataSet(name: "d", bytes: bytes, options: DataOptions(pairs: ["as=new-cases"]))
    #expect(data.column == "Fälle" && data.count == .newCases && data.points[0].span == 7)
  }

  @Test(arguments: [([], "Ìîñêâà", "Windows-1252"), (["encoding=cp1251"], "Москва", "cp1251")])
  func namesItsCodePage(pairs: [String], column: String, name: String) throws {
    let bytes = Array("day,".utf8) + [0xCC, 0xEE, 0xF1, 0xEA, 0xE2, 0xE0] + Array("\n0,3".utf8)
    let data = try DataSet(name: "d", bytes: bytes, options: DataOptions(pairs: pairs))
    #expect(data.column == column && data.warns(["read as \(name). encoding=NAME"]))
  }

  @Test(arguments: [
    ("LANG=ru_RU.UTF-8", "Windows-1251"), ("LANG=ru_RU LC_ALL=pl_PL.UTF-8", "Windows-1250"),
    ("LC_CTYPE=UTF-8 LANG=ja_JP.UTF-8", "CP932"), ("LANG=zh_TW.UTF-8", "CP950"),
    ("LANG=zh_CN", "CP936"), ("LANG=sr_RS.UTF-8@latin", "Windows-1250"),
    ("LANG=C.UTF-8", "Windows-1252"), ("", "Windows-1252"),
  ])
  func theCodePageFollowsTheLanguage(variables: String, expected: String) {
    let pairs = variables.split(separator: " ").map { $0.split(separator: "=").map(String.init) }
    #expect(CodePage.of(Dictionary(uniqueKeysWithValues: pairs.map { ($0[0], $0[1]) })) == expected)
  }

  @Test func aLongTextIsDecodedToItsLastLetter() {
    let text = String(
      Array(repeating: 0xE0, count: 20_000), encoding: "Windows-1255", unitSize: 1, substitute: " ")
    #expect(text == String(repeating: "א", count: 20_000))
  }

  @Test func aFileComesBeforeTheSchool() throws {
    let built = try DataSet(named: "school", in: MemoryFiles(), options: DataOptions())
    #expect(built.points.count == 14 && built.points[5].value == 298)
    let own = try DataSet(
      listing: "school", in: MemoryFiles(["school": "7"]), options: DataOptions())
    #expect(points(own) == "0,7")
  }

  @Test func aLargeFileIsRefusedUnread() {
    let files = MemoryFiles(["d": String(repeating: "1", count: Table.largestFile + 1)])
    #expect(throws: FileProblem.tooLarge("d", limit: 10_000_000)) {
      try DataSet(named: "d", in: files, options: DataOptions())
    }
  }
}
