import Commands
import Epidemic
import Runs
import TestSupport
import Testing

/// Saved runs rely on these: what the program writes, it reads back unchanged.
@Suite struct RoundTripTests {
  @Test func areas() throws {
    var random = SeededRandom(seed: 1)
    func number() -> Int {
      random.roll(0...[9, 999, Area.largestCoordinate - 9][random.roll(0...2)])
    }
    func place() -> Place { Place(row: number(), column: number()) }
    func span() -> Range<Int>? {
      let start = number()
      return random.roll(0...3) == 0 ? nil : start..<start + random.roll(2...9)
    }
    func area() -> Area {
      switch random.roll(0...8) {
      case 0: .person(place())
      case 1: .center
      case 2: .all
      case 3: .random(.people(number()))
      case 4: .random(.share(Chance(billionths: number())))
      case 5: .line(place(), place())
      case 6: .circle(place(), radius: number())
      case 7: .ring(place(), radius: number())
      default: .block(rows: span(), columns: span())
      }
    }
    for _ in 0..<500 {
      let edit = Edit(.cure, (0..<random.roll(1...4)).map { _ in area() })
      #expect(try commands(Journal.Event.edit(edit).text) == [.run(.edit(edit))])
    }
  }

  @Test func numbers() throws {
    var random = SeededRandom(seed: 2)
    for _ in 0..<500 {
      let unit = [1, 1_000, 1_000_000, 60_000_000][random.roll(0...3)]
      let period = Period(microseconds: max(1_000, random.roll(0...3_600_000_000) / unit * unit))
      #expect(try Period(parsing: period.description) == period)
      let chance = Chance(billionths: random.roll(0...Chance.scale) / unit * unit)
      #expect(try Chance(parsing: chance.text) == chance)
      let size = max(1, random.roll(GroupLayout.sizes) / unit)
      #expect(try Field.parseGroupSize(size.grouped) == size)
    }
  }

  @Test func quotedWordsAndMessages() throws {
    var random = SeededRandom(seed: 3)
    let pieces = Array("ab \"'“”’«;#=\u{A0}\u{200B}\u{301}😷".unicodeScalars).map(String.init)
    func word() -> String {
      (0..<random.roll(0...6)).map { _ in pieces[random.roll(0...pieces.count - 1)] }.joined()
    }
    for _ in 0..<1_000 {
      let statement = Statement(words: [["load", "infect"][random.roll(0...1)], word(), word()])
      #expect(Statement.split(statement.text + " ; " + statement.text) == [statement, statement])
      let message = Message(word() + "a" + word(), isQuestion: random.roll(0...1) == 1)
      #expect(try commands(Journal.Event.say(message).text) == [.run(.say(message))])
    }
  }
}
