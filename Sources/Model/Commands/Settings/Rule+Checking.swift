import Epidemic

extension Rule {
  package static let gridAdvice: String =
    "On a grid R stays below that: the healthy nearby run out. Try 'set mixing well-mixed'."

  /// Refuses settings that are each allowed, but not together.
  package func check() throws(Refusal) {
    try TagName.checkRoom(among: Set(scalings.map(\.tag)))
    guard let r0, chanceForR0 == nil else { return }
    guard let sickFor else {
      throw Refusal(
        "r0 needs an illness that ends. Give sick-for too, as in 'set sick-for 5', or 'set r0 off'."
      )
    }
    let most = Thousandths(count: Int(meanContacts * Double(sickFor.count)))
    throw Refusal(
      "r0 \(r0.text) needs a chance over 100%: these settings reach \(most.text) at most. "
        + "Raise infection-factor or sick-for, or lower r0.")
  }
}

extension Thousandths {
  package var text: String { count.decimal(places: 3) }
}
