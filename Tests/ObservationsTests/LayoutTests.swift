import Commands
import Observations
import Testing

/// Lists of cases, and dates across the header.
struct LayoutTests {
  private static let wide: String =
    "Region,Land,Lat,1/30/20,1/31/20,2/2/20|,A,1.5,1,2,3|x,B,2.5,4,5,6|,B,3.5,7,,9"
  private static let offer: String = "add column=rows"

  @Test(
    arguments: [
      (
        "case,onset,age|A,2021-03-04,34|B,2021-03-01,61|C,2021-03-04,2", "column=rows",
        "0,1 1,0 2,0 3,2", []
      ),
      ("onset|2021-03-01|2021-03-01", "column=rows", "0,2", []),
      ("id,d|A,2021-W01|B,2021-W03|C,2021-W03", "column=rows", "0,1 7,0 14,2", []),
      (
        "id,d,x|A,2021-03-01,f|B,unknown,m|C,2021-03-02,f|D,2021-03-02,f", "column=rows", "0,1 1,2",
        ["Left out 1 row"]
      ),
      (
        "a,b,x|2021-03-01,2021-03-05,f|2021-03-02,2021-03-07,f|2021-03-02,2021-03-07,m",
        "column=rows time=b where=x=f", "0,1 1,0 2,1", []
      ),
      ("day,rows|0,5|2,6", "column=rows", "0,5 2,6", []),
      ("case,onset,age|A,2021-03-01,34", "column=age", "0,34", []),
      ("date,age,cases|2021-03-01,old,34", "", "0,34", []),
      (wide, "where=Land=A", "0,1 1,2 3,3", []),
      (wide, "where=Land=B where=Region=", "0,7 3,9", []),
      (",c,2020-W01,2020-W02|0,a,1,2", "", "0,1 7,2", []),
      (
        "c,1/1/20,1/2/20,1/13/20|(name),(n),(n),(n)|a,1,2,3|b,4,5,6", "where=c=b", "0,4 1,5 12,6",
        []
      ),
      ("c,X1.22.20,X1.23.20|a,1,2|Source: x", "", "0,1 1,2", []),
      ("c,01/02/2020,02/02/2020|a,1,2", "dates=dmy", "0,1 1,2", []),
      ("a,2020-01-01,2020-01-07,1|b,2020-01-08,2020-01-14,2", "", "0,1 7,2", []),
    ] as [(String, String, String, [String])])
  func reads(text: String, pairs: String, expected: String, warnings: [String]) throws {
    let data: DataSet = try read(text, pairs)
    #expect(points(data) == expected)
    #expect(data.warns(warnings), "\(data.warnings)")
  }

  @Test(arguments: [
    ("case,onset,age|A,2021-03-01,34|B,2021-03-04,61", "", offer),
    ("case,onset,age|A,2021-03-01,34|B,2021-03-01,61", "", offer),
    ("id,onset,age|1,2021-03-01,34|2,2021-03-04,61", "", offer),
    ("id,onset,kg|A,2021-03-01,34", "", offer),
    ("case,onset|A,2021-03-01|B,2021-03-04", "", offer),
    ("id,d|A,2021-03-01|B,2021-03-0x|C,2021-03-04", "column=rows", "Line 3: '2021-03-0x'"),
    ("id,age|A,3", "column=rows", "time=NAME"),
    (wide, "", "3 rows hold counts. Choose one, as with where=Land=A."),
    (wide, "where=Land=B", "as with where=Region=. That column has '' and 'x'."),
    ("c,1/22/20,1/2x/20,1/24/20|a,1,2,3", "", "Line 1: '1/2x/20' stands among the dates"),
    ("c,1/22/20,1/22/20|a,1,2", "", "Line 1: '1/22/20' occurs twice"),
    ("c,1/22/20,1/23/20|a,1,few", "", "Line 2: 'few' is not a number"),
  ])
  func refuses(text: String, pairs: String, cause: String) {
    let refusal: Refusal? = #expect(throws: Refusal.self) { try read(text, pairs) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }

  @Test func rowsAreNewCasesUnlessToldOtherwise() throws {
    #expect(try read("d|2021-03-01", "column=rows").count == .newCases)
    #expect(try read("d|2021-03-01", "column=rows as=sick").count == .state(.sick))
  }
}
