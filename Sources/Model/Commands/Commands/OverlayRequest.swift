/// What `overlay` asks for.
package enum OverlayRequest: Equatable, Sendable {
  case off, textbook
  case data(name: String, DataOptions, Reporting = Reporting())

  init(_ given: Arguments) throws(Refusal) {
    let name = try given.fileName()
    guard name.cleaned == "off" || name.cleaned == "textbook" else {
      var (reporting, rest): (Reporting, [String]) = (Reporting(), [])
      let names: [String] = DataOptions.Name.words + Reporting.Name.words
      for pair in given.words.dropFirst() {
        let word: String = pair.prefix { $0 != "=" }.cleaned
        do throws(Refusal) {
          guard pair.contains("="), !word.isEmpty,
            let option: Reporting.Name = Reporting.Name(
              rawValue: names[try Choice.index(of: word, among: names)])
          else {
            rest.append(pair)
            continue
          }
          try reporting.set(option, to: String(pair.drop { $0 != "=" }.dropFirst()))
        } catch {
          throw Refusal("\(word.quoted): \(error)")
        }
      }
      self = .data(name: name, try DataOptions(pairs: rest), reporting)
      return
    }
    guard given.words.count == 1 else {
      throw Refusal("'overlay \(name.cleaned)' takes no options. Those are for a file of counts.")
    }
    self = name.cleaned == "off" ? .off : .textbook
  }
}
