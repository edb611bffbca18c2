/// The lessons as a course. docs/lessons.md says what each should show.
///
/// What a lesson says at a time fits the two rows that an 80-column window has for it.
package enum Syllabus {
  package struct Entry: Sendable {
    package let lesson: Lesson
    package let exercise: String
    /// What to type for its answer.
    package let command: String

    fileprivate init(_ lesson: Lesson, _ exercise: String, _ rest: String) {
      (self.lesson, self.exercise, command) = (lesson, exercise, "play " + lesson.name + rest)
    }
  }

  package static let units: [(title: String, entries: [Entry])] = [
    (
      "Spreading",
      [
        Entry(.wave, "How long does it take with a factor of 2?", " factor=2; finish"),
        Entry(.sir, "How many escape an illness of 9 steps?", " sick-for=9; finish"),
        Entry(.flatten, "Does a chance of 20% keep within the hospitals?", " chance=20%; finish"),
        Entry(.chain, "What share of the cases did the top fifth cause?", "; finish; who"),
      ]
    ),
    (
      "Immunity",
      [
        Entry(.ring, "Is step 9 still in time?", " delay=9; finish"),
        Entry(.traveller, "How fast is it with ten times the travel?", " travel=0.2%; finish"),
        Entry(.threshold, "Is 60% enough?", " share=60%; finish"),
        Entry(.shield, "How many die with a third of the doses?", " doses=500; finish"),
      ]
    ),
    (
      "Fighting it",
      [
        Entry(.lockdown, "Does one of 40 steps save the hospitals?", " length=40; finish"),
        Entry(.masks, "Who gains if only a fifth wear one?", " columns=20; finish"),
        Entry(.isolation, "Is it enough to find 5% a step?", " found=5%; finish"),
        Entry(
          .tracing, "Is it stopped if no case is silent or slow to show?",
          " symptoms=0 silent=0%; finish"),
        Entry(
          .superspreaders, "What if three quarters of them are vaccinated?",
          " vaccinated=75%; finish"),
      ]
    ),
    (
      "Who meets whom",
      [
        Entry(.towns, "How many steps does halving travel buy?", " ban=0.5; finish"),
        Entry(
          .ages, "Who catches it with the schools half open?",
          " shield=1 school=0.5; finish; subgroups"),
        Entry(.world, "When does it peak, from Brazil?", "; infect random 5 in brazil; finish"),
      ]
    ),
    (
      "Over the years",
      [
        Entry(.cycles, "Does measles last in a town of 200,000?", " size=200k; finish"),
        Entry(.variant, "Is escape enough, with no gain in speed?", " faster=1 escape=80%; finish"),
      ]
    ),
    (
      "Models and data",
      [
        Entry(
          .textbook, "How high is the grid's peak with fixed durations?", " durations=fixed; finish"
        ),
        Entry(.diseases, "Does vaccinating 90% stop measles?", " share=90%; finish"),
        Entry(.school, "Does an R0 of 3.5 match as well?", " r0=3.5; finish"),
      ]
    ),
  ]
}
