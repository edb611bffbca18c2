import Commands
import Epidemic
import Testing

@Suite struct AreaTests {
  private static let forms = "Use row,col from 1, such as 3,4 or 2-5,3-8. 'help areas' has more."
  private static let amounts =
    "Give a number of people or a share up to 100%: 'random 10' or 'random 2.5%'."
  private static let valid = "Use rows 1-10 and columns 1-10; row 10 ends at column 5."

  @Test(arguments: ["3,4", "3, 4", "3 , 4", "(3,4)", "3 4", "\t3,\u{A0}4 ", "03,04"])
  func readsOnePerson(text: String) throws {
    #expect(try AreaParser.parse(text) == [.person(at(3, 4))])
  }

  @Test(arguments: [
    "2-5,3-8", "2..5,3..8", "2...5,3…8", "2:5,3:8", "2–5,3–8", "5-2,8-3", "2 - 5, 3 - 8", "2,3-5,8",
    "2,3..5,8", "2,3:5,8", "2,3 to 5,8", "5,8 TO 2,3", "2,8-5,3", "(2,3)-(5,8)",
  ])
  func readsARectangle(text: String) throws {
    #expect(try AreaParser.parse(text) == [.block(rows: 1..<5, columns: 2..<8)])
  }

  @Test(arguments: [
    ("3,4 7,8", [Area.person(at(3, 4)), .person(at(7, 8))]),
    ("(3,4), (7,8)", [.person(at(3, 4)), .person(at(7, 8))]),
    ("3,4-8", [.block(rows: 2..<3, columns: 3..<8)]),
    ("3,4-8 1,1", [.block(rows: 2..<3, columns: 3..<8), .person(at(1, 1))]),
    ("3,* *,4", [.block(rows: 2..<3, columns: nil), .block(rows: nil, columns: 3..<4)]),
    ("Row 3 col 4-6", [.block(rows: 2..<3, columns: nil), .block(rows: nil, columns: 3..<6)]),
    ("center centre ALL", [.center, .center, .all]),
    ("random 10 random 1k", [.random(.people(10)), .random(.people(1_000))]),
    ("random 2.5%", [.random(.share(Chance(billionths: 25_000_000)))]),
    ("random 100 % 1,1", [.random(.share(.always)), .person(at(1, 1))]),
    ("line 1,1 9,9", [.line(at(1, 1), at(9, 9))]),
    ("line 9,1 to 1,9", [.line(at(9, 1), at(1, 9))]),
    ("circle 5,5 3 ring 5,6 0", [.circle(at(5, 5), radius: 3), .ring(at(5, 6), radius: 0)]),
  ])
  func readsEveryOtherForm(text: String, areas: [Area]) throws {
    #expect(try AreaParser.parse(text) == areas)
  }

  @Test(arguments: [
    ("", "Say who, for example 3,4 or 2-5,3-8. 'help areas' has more."),
    ("5", "'5' is unclear. Use 'row 5', 'col 5' or 'random 5'."),
    ("2-5", "'2-5' is unclear. Use 'row 2-5', 'col 2-5' or '2,5'."),
    ("3,4,7,8", "'3,4,7,8' is unclear. Use '3,4 7,8' or '3,4-7,8'."),
    ("3 4 7 8", "'3 4 7 8' is unclear. Use '3,4 7,8' or '3,4-7,8'."),
    (
      "random 5 in 0-19",
      "'random 5 in 0-19' is not an area. \(forms) A subgroup that a file calls 0-19 is g0-19 here."
    ),
    ("1,000,5", "'1,000,5' is not an area. \(forms)"), ("3.4", "'3.4' is not an area. \(forms)"),
    ("-1,5", "'-1,5' is not an area. \(forms)"), ("3,", "'3,' is not an area. \(forms)"),
    ("3,4 -5,6", "'3,4 -5,6' is not an area. \(forms)"),
    ("cirle 5,5 3", "'cirle' is not an area. Did you mean 'circle'?"),
    ("for", "'for' is not an area. \(forms)"),
    ("row", "Give one number or a range, for example 'row 3' or 'row 4-6'."),
    ("col 3,4", "Give one number or a range, for example 'col 3' or 'col 4-6'."),
    ("line 1,1", "A line needs its two ends, for example 'line 1,1 9,9'."),
    ("ring 5,5", "A ring needs a middle and a radius, for example 'ring 5,5 3'."),
    ("circle 5,5 2.5", "A circle needs a middle and a radius, for example 'circle 5,5 3'."),
    ("circle 5,5 1000000001", "The numbers in a shape go up to 1,000,000,000."),
    ("line 1,1 1,99999999999999999999", "The numbers in a shape go up to 1,000,000,000."),
    ("random", amounts), ("random 0.5", amounts), ("random 101%", amounts), ("random -1", amounts),
  ])
  func refuses(text: String, message: String) {
    #expect(refusal { try AreaParser.parse(text) } == message)
  }

  @Test(arguments: [
    ("0,0", "Rows and columns start at 1. \(valid)"),
    ("11,1", "11,1 is outside the group. \(valid)"),
    ("10,6", "10,6 is outside the group. \(valid)"),
    ("1,99999999999999999999", "That place is outside the group. \(valid)"),
    ("row 11-20", "That area is outside the group. \(valid)"),
    ("ring 5,5 1000000000", "That area is outside the group. \(valid)"),
  ])
  func refusesWhatIsOutsideTheGroup(text: String, message: String) {
    #expect(refusal { try AreaParser.parse(text)[0].check(in: GroupLayout(size: 95)) } == message)
  }

  @Test(arguments: [
    ("10,5", false), ("all", false), ("row 10", false), ("9-10,1-6", true), ("0-3,1", true),
    ("row 1-99999999999999999999", true), ("circle 1000000000,1 1000000000", true),
    ("line 1,1 1000000000,1000000000", true),
  ])
  func saysWhetherAnAreaIsClipped(text: String, isClipped: Bool) throws {
    #expect(try AreaParser.parse(text)[0].check(in: GroupLayout(size: 95)) == isClipped)
  }

  @Test func takesTenThousandAreasAndNoMore() throws {
    let most = String(repeating: "1,2 ", count: 10_000)
    #expect(try AreaParser.parse(most).count == 10_000)
    #expect(
      refusal { try AreaParser.parse(most + "1,2") }
        == "A command takes at most 10,000 areas. Use several commands.")
  }

  @Test func endlessPunctuationDoesNotExhaustTheStack() {
    let text = String(repeating: "),", count: 100_000)
    #expect(refusal { try AreaParser.parse(text) } != nil)
  }
}
