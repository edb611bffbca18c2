import Epidemic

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
    let (name, code): (String, String?) = (
      try SubgroupName.parse(label),
      written.map(SubgroupName.madeFit).flatMap { $0.isEmpty ? nil : String($0.prefix(12)) }
    )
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
    var place: Subgroups.Coordinates?
    if let latitude, let longitude {
      place = Subgroups.Coordinates(latitude: latitude, longitude: longitude)
    }
    guard (latitude == nil) == (longitude == nil),
      (members.first.map { $0.place == nil } ?? (place == nil)) == (place == nil)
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
