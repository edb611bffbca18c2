import Epidemic
import Runs

/// What `subgroups` asks for.
package enum SubgroupsRequest: Equatable, Sendable {
  /// `nil` is off.
  case given(Subgroups?)
  case file(String, DataOptions = .typed)

  package init(_ words: [String]) throws(Refusal) {
    let text = words.joined(separator: " ")
    if let options = try DataOptions(afterFileIn: words, takesAs: false) {
      self = .file(words[0], options)
    } else if text.contains("=") {
      self = .given(try Self.listed(in: text))
    } else if words.count > 1 {
      throw Refusal(
        "Give each a size, as in 'subgroups north=60% south=40%', or put a file's name in quotes.")
    } else if text.cleaned == "off" || text.cleaned == "world" {
      self = .given(text.cleaned == "off" ? nil : .world)
    } else if Quantity(text).map({ $0.unit.count <= 1 }) == true || Int(text) != nil {
      self = .given(
        Subgroups(equal: try WholeNumber.parse(text, in: 1...Subgroups.most, example: "4")))
    } else {
      guard !text.isEmpty, !text.utf8.contains(0) else {
        throw Refusal("Name a table, or use 'subgroups 4' or 'subgroups world'.")
      }
      self = .file(text)
    }
  }

  /// `NAME=SIZE`, perhaps with `@LATITUDE,LONGITUDE` and then `/CODE`, as a saved run has them.
  private static func listed(in text: String) throws(Refusal) -> Subgroups {
    var list = SubgroupList()
    var areShares: Set<Bool> = []
    for (label, value) in text.pairs {
      let (sizeAndPlace, code) = value.cut(at: "/")
      let (size, place) = sizeAndPlace.cut(at: "@")
      let isShare = size.hasSuffix("%")
      guard let number = Quantity(size),
        let multiplier = isShare ? 1 : WholeNumber.multipliers[number.unit],
        let (weight, _) = number.value(
          times: multiplier * Subgroups.Member.unit, reading: isShare ? .decimalPoint : .asInEnglish
        )
      else {
        throw Refusal(
          "\(label.quoted) needs a size: a number of people or a share, as in north=500 or north=50%."
        )
      }
      let degrees = place?.split(separator: ",").map { Double($0) }
      guard degrees.map({ $0.count == 2 && !$0.contains(nil) }) != false else {
        throw Refusal("Give a place as a latitude and a longitude, as in paris=2M@48.9,2.4.")
      }
      areShares.insert(isShare)
      try list.add(label, weight: weight, latitude: degrees?[0], longitude: degrees?[1], code: code)
    }
    guard areShares.count == 1 else {
      throw Refusal("Give every size as a share, or every one as a number of people.")
    }
    return try list.subgroups(areShares == [true] ? .shares : .people)
  }
}

extension Subgroups {
  /// What follows `subgroups` in the command that makes them.
  package var text: String {
    switch kind {
    case .world: "world"
    case .equal: String(members.count)
    case .shares, .people:
      members.map { member in
        let size = member.weight.decimal(places: 6) + (kind == .shares ? "%" : "")
        return "\(member.name)=\(size)"
          + (member.place.map { "@\($0.y),\($0.x)" } ?? "")
          + (member.code.map { "/" + $0 } ?? "")
      }.joined(separator: " ")
    }
  }

  /// A few words for a screen.
  package var summary: String {
    kind == .world ? "subgroups world" : members.count.counting("subgroup")
  }
}

extension String {
  /// `name=value` pairs, apart by spaces or by a comma before the next name.
  var pairs: [(name: String, value: String)] {
    assignments.flatMap { (part: String) -> [(name: String, value: String)] in
      let sides = part.split(separator: "=", omittingEmptySubsequences: false)
      var name = sides[0]
      var found: [(name: String, value: String)] = []
      for side in sides.dropFirst().dropLast() {
        let comma = side.lastIndex(of: ",") ?? side.endIndex
        found.append((name.cleaned, side[..<comma].cleaned))
        name = side[comma...].dropFirst()
      }
      let last: Substring = sides.count > 1 ? sides[sides.count - 1] : ""
      return found + [(name.cleaned, last.dropLast(last.hasSuffix(",") ? 1 : 0).cleaned)]
    }
  }
}

/// Subgroups as they are read, one at a time, whether typed or from a table.
package struct SubgroupList {
  private static let largestWeight: Int = 1_000_000_000_000 * Subgroups.Member.unit

  private var members: [Subgroups.Member] = []
  private var labels: Set<String> = []

  package init() {}

  package mutating func add(
    _ label: String, weight: Int, latitude: Double?, longitude: Double?, code written: String?
  ) throws(Refusal) {
    guard members.count < Subgroups.most else {
      throw Refusal(
        "A run has at most \(Subgroups.most.grouped) subgroups. Join some, or leave the smallest out."
      )
    }
    let name = try Names.parseSubgroup(label)
    let code = written.map(Names.madeFit).flatMap { $0.isEmpty ? nil : String($0.prefix(12)) }
    guard labels.insert(name).inserted else {
      throw Refusal("Two subgroups are named \(name.quoted). Rename one, or add them up.")
    }
    guard code == nil || !members.contains(where: { $0.code == code }) else {
      throw Refusal("Two subgroups have the code \((written ?? "").quoted). Change one.")
    }
    guard (0...Self.largestWeight).contains(weight) else {
      throw Refusal("The size of \(name.quoted) must be from 0 to 1,000,000,000,000.")
    }
    guard (-90...90).contains(latitude ?? 0), (-180...360).contains(longitude ?? 0) else {
      throw Refusal(
        "The place of \(name.quoted) is off the Earth. A latitude is from -90 to 90, and a longitude from -180 to 180. Are they swapped?"
      )
    }
    let place = latitude.flatMap { north in longitude.map { SIMD2($0, north) } }
    guard (latitude == nil) == (longitude == nil),
      members.isEmpty || (members[0].place == nil) == (place == nil)
    else {
      throw Refusal(
        "Give every subgroup a latitude and a longitude, or none. \((place == nil ? name : members[0].name).quoted) lacks one."
      )
    }
    members.append(Subgroups.Member(name, weight: weight, place: place, code: code))
  }

  package func subgroups(_ kind: Subgroups.Kind) throws(Refusal) -> Subgroups {
    guard members.contains(where: { $0.weight > 0 }) else {
      throw Refusal("No subgroup has any people. Give one a size above 0.")
    }
    return Subgroups(members, kind: kind)
  }
}
