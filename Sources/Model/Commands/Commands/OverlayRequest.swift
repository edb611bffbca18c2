/// What `overlay` asks for.
package enum OverlayRequest: Equatable, Sendable {
  case off, textbook
  case data(name: String, DataOptions, Reporting = Reporting())

  init(_ given: Arguments) throws(Refusal) {
    let name = try given.fileName()
    guard name.cleaned == "off" || name.cleaned == "textbook" else {
      var (reporting, rest): (Reporting, [String]) = (Reporting(), [])
      for pair in given.words.dropFirst() {
        guard pair.contains("="),
          let option: Reporting.Name = Reporting.Name(rawValue: pair.prefix { $0 != "=" }.cleaned)
        else {
          rest.append(pair)
          continue
        }
        do { try reporting.set(option, to: String(pair.drop { $0 != "=" }.dropFirst())) } catch {
          throw Refusal("\(option.rawValue.quoted): \(error)")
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
