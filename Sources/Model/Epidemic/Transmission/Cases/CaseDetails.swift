/// Keeps what a case has besides its state: its variant, whether it can be found yet, and its line in a record.
/// Each method writes to one tile alone.
final class CaseDetails {
  private let people: People
  private let rule: ScaledRule?
  private let recorder: CaseRecorder?
  private let silent: Chance
  private let symptomsAfter: Int
  private let clock: Int
  private let moment: Moment
  private let hasSilence: Bool
  private let hasSymptoms: Bool

  /// `nil` for a run that has none of that.
  init?(in people: People) {
    hasSilence = people.planes.isUsed(.silent)
    hasSymptoms = people.symptomTimers.hasDigits
    guard hasSilence || hasSymptoms || people.variants.count > 0 || people.recorder != nil else {
      return nil
    }
    self.people = people
    rule = people.scaledRule
    recorder = people.recorder
    clock = people.clock
    moment = people.moment
    silent = people.rule.silent
    symptomsAfter = moment.units(inSteps: people.rule.symptomsAfter, of: people.rule.time)
  }

  func give(_ variant: Int, to caught: BitmapView, in tile: Tile, _ change: inout TileChange) {
    guard variant > 0, case let count = caught.count, count > 0 else { return }
    people.variants[variant].insert(caught, count: count, in: tile)
    change.variants[variant] &+= Int16(count)
  }

  func addFirstCases(_ caught: BitmapView, variant: Int, in tile: Tile, _ change: inout TileChange)
  {
    give(variant, to: caught, in: tile, &change)
    recorder?.addFirstCases(caught, variant: variant, in: tile, of: people, at: moment.step)
  }

  func noteFound(_ found: BitmapView, in tile: Tile) {
    recorder?.update(found, in: tile, at: moment.step) { $0.find(at: $1) }
  }

  /// `outcome` is given where the illness has not run its course.
  func noteMove(
    of moving: BitmapView, from old: Health, to new: Health, as outcome: CaseRecord.Outcome?,
    in tile: Tile, _ change: inout TileChange
  ) {
    if old == .sick { clear(moving, in: tile, &change) }
    if new.isIll, !old.isIll {
      recorder?.open(moving, isNew: old.isUninfected, in: tile, of: people, at: moment.step)
    }
    if new == .sick {
      begin(moving, in: tile, &change)
      recorder?.update(moving, in: tile, at: moment.step) { $0.fallSick(at: $1) }
    } else if old.isIll, !new.isIll, outcome != .reinfected {
      recorder?.update(moving, in: tile, at: moment.step) {
        $0.end(as: outcome ?? (new == .dead ? .dead : .recovered), at: $1)
      }
    }
    guard new.isUninfected else { return }
    for earlier in people.variants.earlier where !earlier.isEmpty(in: tile) {
      earlier.update(tile) { $0.subtract(moving) }
    }
    for variant in 0..<people.variants.count where !people.variants[variant + 1].isEmpty(in: tile) {
      moving.withThose(in: people.variants[variant + 1].view(of: tile)) { rid, count in
        people.variants[variant + 1].remove(rid, count: count, in: tile)
        change.variants[variant + 1] &-= Int16(count)
      }
    }
  }

  /// For some who catch it again, and whom `move` makes healthy on the way.
  func keepImmunity(of caught: BitmapView, in tile: Tile, during move: () -> Void) {
    let variants = people.variants
    var immune = variants.earlier.indices.map { variants.immune(to: $0, among: caught, in: tile) }
    move()
    for variant in immune.indices {
      immune[variant].withView { kept in
        if !kept.isEmpty { variants.earlier[variant].update(tile) { $0.formUnion(kept) } }
      }
    }
  }

  /// For the first cases, when the rule that they started under changes.
  func restart(in tile: Tile, _ change: inout TileChange) {
    let sick = people[.sick].view(of: tile)
    clear(sick, in: tile, &change)
    begin(sick, in: tile, &change)
  }

  func removeUnfindable(from sick: inout Bitmap, in tile: Tile) {
    if hasSilence { sick.subtract(people.silent.view(of: tile)) }
    people.symptomTimers.removeRunning(from: &sick, in: tile)
  }

  func countDownSymptoms(in tile: Tile, _ change: inout TileChange) {
    guard hasSymptoms, people.symptomTimers.areRunning(in: tile) else { return }
    _ = people.symptomTimers.countDown(tile, to: clock)
    change.touchedSymptoms = true
  }

  private func begin(_ fallen: BitmapView, in tile: Tile, _ change: inout TileChange) {
    if symptomsAfter > 0 {
      if people.symptomTimers.areRunning(in: tile) {
        people.symptomTimers.stop(fallen, in: tile, at: clock)
      }
      people.symptomTimers.start(fallen, duration: symptomsAfter, in: tile, at: clock)
      change.touchedSymptoms = true
    }
    guard silent != .never else { return }
    var unseen: Bitmap = fallen.copy
    people.keep(
      &unseen, in: tile, by: .silent, usually: silent, under: rule, moment.draws(.silence))
    unseen.withView { unseen in
      if !unseen.isEmpty { people.silent.update(tile) { $0.formUnion(unseen) } }
    }
  }

  private func clear(_ leaving: BitmapView, in tile: Tile, _ change: inout TileChange) {
    if hasSilence, !people.silent.isEmpty(in: tile) {
      people.silent.update(tile) { $0.subtract(leaving) }
    }
    guard hasSymptoms, people.symptomTimers.areRunning(in: tile) || change.touchedSymptoms else {
      return
    }
    people.symptomTimers.stop(leaving, in: tile, at: clock)
    change.touchedSymptoms = true
  }
}
