import Commands
import Observations
import Testing

/// Times in several columns, and rows that stand for a week, a month or a year from their date.
struct CalendarTests {
  @Test(arguments: [
    ("year,month,day,n|2021,1,30,2|2021,1,31,5|2021,2,1,9|2021,2,2,14", "", "0,2 1,5 2,9 3,14"),
    ("Tag;Monat;Jahr;n|31;12;2020;1|1;1;2021;2", "", "0,1 1,2"),
    ("month,day,n|Dec,31,1|Jan,2,2", "", "0,1 2,2"), ("month,day,n|2,29,1|3,1,2", "", "0,1 1,2"),
    ("year,day,n|2020,366,1|2021,1,2", "", "0,1 1,2"),
    ("year,day,n|2020,9,1|2021,10,2", "", "0,1 1,2"),
    ("report_year,report_month,report_day,n|2021,1,31,1|2021,2,2,3", "", "0,1 2,3"),
    ("onset_month,n|1,5|2,6", "time=onset_month", "0,5 31,6"),
    ("d,n|\"Monday, March 2, 2020\",1|Wed 4 Mar 2020,2", "", "0,1 2,2"),
    ("a,b,c,n|2021,1,31,1|2021,2,1,2", "time=a,b,c", "0,1 1,2"),
    ("month,n|2021-01,12|2021-02,40|2021-03,95|2021-04,61", "", "0,12 31,40 59,95 90,61"),
    ("year,month,n|2020,2,1|2020,3,2", "", "0,1 29,2"),
    ("year,month,n|2020,2,1|2020,3,2", "time=year,month", "0,1 29,2"),
    ("month,n|202012,1|202101,2", "time=month", "0,1 31,2"),
    ("Month,n|Jan-21,1|Feb-21,2", "", "0,1 31,2"),
    ("month,n|11,1|12,2|1,3", "", "0,1 30,2 61,3"), ("when,n|February,1|March,2", "", "0,1 28,2"),
    ("date,n|Apr 2021,2|Mar 2021,1", "", "0,1 31,2"),
    ("period,n|2021M04,1|2021M05,2", "", "0,1 30,2"),
    ("year,n|2020,1|2021,2", "", "0,1 366,2"), ("date,n|2020,1|2021,2", "", "0,1 366,2"),
    ("place,2021-01,2021-02|a,1,2", "", "0,1 31,2"), ("month,n|1,5|2,6", "time=row", "0,5 1,6"),
    ("id,month|A,2021-01|B,2021-03|C,2021-03", "column=rows", "0,1 31,0 59,2"),
  ])
  func readsTheTime(text: String, pairs: String, expected: String) throws {
    let data = try read(text, pairs)
    #expect(points(data) == expected)
    #expect(data.warnings == [])
  }

  @Test(arguments: [
    ("month,n|2021-01,1|2021-02,2|2021-04,3", "as=new_cases", [0...30, 31...58, 90...119]),
    ("month,n|2021-01,1|2021-03,3", "as=new_cases gaps=covered", [0...30, 31...89]),
    ("month,n|2021-01,1|2021-02,2", "as=total_cases", [0...30, 31...58]),
    ("month,n|2021-01,1|2021-02,2", "as=sick", [0...0, 31...31]),
    ("date,n|2021-01-01,1|2021-02-01,2", "as=new_cases", [0...30, 31...58]),
    ("date,n|2021-01-01,1|2021-02-01,2", "as=total_cases", [0...0, 1...31]),
    ("date,n|2021-01-01,1|2021-04-01,2", "as=new_cases", [0...89, 90...180]),
    (
      "week_start,n|2021-03-01,7|2021-03-08,21|2021-03-22,6", "as=new_cases",
      [0...6, 7...13, 21...27]
    ),
    ("Week commencing,n|2021-03-01,7", "as=new_cases from=3", [3...9]),
    ("start,n|2021-03-02,7|2021-03-16,2", "as=new_cases", [0...13, 14...27]),
    ("week_ending,n|2021-03-07,7|2021-03-14,21", "as=new_cases", [-6...0, 1...7]),
  ])
  func coversItsOwnSteps(text: String, pairs: String, expected: [ClosedRange<Int>]) throws {
    #expect(try read(text, pairs).points.map(\.steps) == expected)
  }

  @Test(arguments: [
    ("year,month,day,n|2021,2,28,1|2021,2,30,2", "Line 3: '2021 2 30' is no day"),
    ("day,n|30,1|31,2|1,3|2,4", "Line 4: The days under 'day' begin again"),
    ("week,day,n|1,6,1|1,7,2|2,1,3", "begin again"),
    ("месяц,n|январь,1|февраль,2", "is not a date"),
    ("month,n|2021-01,1|2021-13,2|2021-03,3", "Line 3: '2021-13' under 'month' is not a month"),
  ])
  func refuses(text: String, cause: String) {
    let refusal = #expect(throws: Refusal.self) { try read(text) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }
}
