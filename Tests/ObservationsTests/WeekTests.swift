import Commands
import Observations
import Testing

struct WeekTests {
  private static let said: String = "a week is 7 steps. Add time=row"

  @Test(arguments: [
    ("week,n|202103,9|202102,30|202101,12|202053,4", "0,4 7,12 14,30 21,9"),
    ("YEAR,WEEK,n|2019,51,4|2019,52,12|2020,1,30|2020,2,9", "0,4 7,12 14,30 21,9"),
    ("MMWR Week,MMWR Year,n|53,2014,4|1,2015,5", "0,4 7,5"),
    ("Week,n|10,1|11,2|13,3", "0,1 7,2 21,3"), ("epiweek,n|W9,1|Week 10,2", "0,1 7,2"),
    ("year_week,n|2019-52,1|2020-01,2", "0,1 7,2"), ("KW;n|52/2019;1|1/2020;2", "0,1 7,2"),
    ("week,n|\"202,052\",1|202101.0,2", "0,1 14,2"), ("week,n|0,1|60,2", "0,1 420,2"),
    ("week,n|1,1|52,2|2,3|51,4", "0,1 7,3 350,4 357,2"),
  ])
  func aWeekIsSevenSteps(text: String, expected: String) throws {
    let data: DataSet = try read(text)
    #expect(points(data) == expected)
    #expect(data.warnings.first?.contains(Self.said) == true)
  }

  @Test(
    arguments: [
      ("d,n|2014-W52,1|2014-W53,2|2015-W01,3", "", "0,1 7,2 14,3", []),
      ("d,n|2020-W10-1,1|2020-W10-7,2|2020-W11-1,3", "", "0,1 6,2 7,3", []),
      ("a,b,n|2019,52,1|2020,1,2", "time=a,b", "0,1 7,2", []),
      ("t,n|1,1|3,2", "time=t weeks=iso", "0,1 14,2", []), ("n|1|2", "weeks=iso", "0,1 7,2", []),
      ("week,n|1,5|3,6", "time=row", "0,5 1,6", []),
      ("week,n|1,5|3,6", "time=week", "0,5 14,6", ["Add weeks=steps"]),
      ("week,n|51,1|52,2|1,3", "", "0,1 7,2 14,3", [said, "Line 4: The weeks are taken to pass"]),
      ("week,n|2,4|1,3|53,2|52,1", "", "0,1 7,2 14,3 21,4", [said, "another year"]),
      ("d,n|2015-W51,1|2015-W52,2|2016-W01,3", "", "0,1 7,2 21,3", ["add weeks=cdc"]),
      ("d,n|2015-W51,1|2015-W52,2|2016-W01,3", "weeks=cdc", "0,1 7,2 14,3", []),
      ("year,week,n|1948,50,1|1948,52,2|1949,2,3", "", "0,1 14,2 28,3", [said, "Add weeks=iso"]),
      ("year,week,n|1948,50,1|1948,52,2|1949,2,3", "weeks=iso", "0,1 14,2 35,3", []),
      ("d,n|2020-01-01,1", "weeks=iso", "0,1", ["changes nothing"]),
    ] as [(String, String, String, [String])])
  func findsTheCalendar(text: String, pairs: String, expected: String, warnings: [String]) throws {
    let data: DataSet = try read(text, pairs)
    #expect(points(data) == expected)
    #expect(data.warns(warnings), "\(data.warnings)")
  }

  @Test(arguments: [
    ("d,n|2014-W53,1", "weeks=iso", "Line 2: 2014 has no week 53"),
    ("year,week,n|2020,1,1|2020,54,2", "", "Line 3: '2020 54' under 'year' and 'week' is not"),
    ("week,n|202001,1|2,2", "", "Line 3: Its week has no year"),
    ("a,b,n|2019,52,1", "time=b,a", "Name the year's column first."),
    ("week,x,n|1,Mon,1|1,Tue,2", "", "time=row takes each row as a step."),
  ])
  func refuses(text: String, pairs: String, cause: String) {
    let refusal: Refusal? = #expect(throws: Refusal.self) { try read(text, pairs) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }
}
