/// The changes to a grid that holds a crowd. None takes long, so each is one write.
extension Grid {
  func takeStep(of crowd: any Crowd) {
    let (before, found): (StepCounts, Int) = (reader.sample, progress.totalFound)
    beginStep(after: before)
    crowd.takeStep(progress.step, draws: Draws(seed: progress.seed, .counts, at: progress.step))
    absorb(crowd.figures)
    progress.history.reproduction.record(
      cases: progress.totalCases - before.totalCases, from: before.census.spreaders,
      found: progress.totalFound - found, onsets: progress.totalOnsets - before.totalOnsets,
      under: progress.rule, at: progress.step)
  }

  func apply(_ edit: Edit, draws: Draws, to crowd: any Crowd) -> EditOutcome {
    let spreaders: Int = reader.census.spreaders
    let outcome: EditOutcome = crowd.apply(edit, at: progress.step, draws: draws)
    if edit.treatment.tagName != nil { forgetR0() }
    progress.idleSteps = 0
    absorb(crowd.figures)
    progress.history.reproduction.recordStopped(max(0, spreaders - reader.census.spreaders))
    return outcome
  }

  func setRule(_ new: Rule, of crowd: any Crowd) {
    (progress.rule, progress.idleSteps) = (new, 0)
    if let first: Rule = progress.startingRule {
      progress.history.noteRule(isChanged: !new.spreads(like: first), at: progress.step)
    }
    forgetR0()
    crowd.follow(
      new, at: progress.step, draws: Draws(seed: progress.seed, .duration, at: progress.step))
    absorb(crowd.figures)
  }

  private func absorb(_ figures: CrowdFigures) {
    crowdFigures = figures
    (progress.totalCases, progress.everInfected) = (figures.totalCases, figures.everInfected)
    (progress.totalFound, progress.totalOnsets) = (figures.totalFound, figures.totalOnsets)
    (progress.refilledDead, progress.canSpread) = (figures.refilledDead, figures.isActive)
    progress.history.notice(figures.census, at: progress.step)
  }
}
