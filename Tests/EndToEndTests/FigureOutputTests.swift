import Foundation
import Testing

struct FigureOutputTests {
  private static let scenario: String = "seed 1; set sick-for 2; infect center; finish"

  @Test func aModelsOwnCountsAreKeysOfJSONAndPartOfPlainMode() async throws {
    let outcome: Outcome = try await Sandbox().shell(
      """
      echo 'state mild is sick; infect row 1; move 1,1-3 to mild' > s.txt
      contagion run s.txt --json | grep -o '"mild": [0-9]*'
      (cat s.txt; echo 'view model') | contagion -n 100 -f 3 -t 1 --paused > out
      grep -c 'Sick 10   (mild 3)' out; grep -c '| healthy .*| *sick' out
      """)
    #expect(outcome.output == "\"mild\": 3\n1\n1\n")
  }

  @Test func aDocumentIsAloneOnStandardOutput() async throws {
    let outcome: Outcome = try await Sandbox().shell(
      """
      echo '\(Self.scenario)' > s.txt
      contagion sweep s.txt --runs 3 --out - > r.csv
      contagion sweep s.txt --runs 3 --out same.csv --plot p.svg --json | cut -c1-14
      contagion report r.csv --plot q.svg --json | cut -c1-10
      cmp r.csv same.csv && test ! -e ./- && echo same
      """)
    #expect(outcome.output == "{\"scenarios\": \n{\"files\": \nsame\n")
  }

  @Test(arguments: ["contagion run s.txt", "contagion -n 100 -f 3 -t 1 --paused < s.txt"])
  func anExportFollowsChart(command: String) async throws {
    let outcome: Outcome = try await Sandbox().shell(
      """
      echo 'chart log; chart new_cases' > look.txt
      cat > s.txt <<END
      infect center; step 3; export 1.svg
      chart log; export 2.svg; export 3.svg linear
      chart recovered linear; export 4.svg; export 5.svg only=healthy
      load look.txt; export 6.svg
      END
      \(command) > /dev/null
      grep -l 'log scale' ?.svg | xargs
      grep -l '>healthy' ?.svg | xargs
      grep -l '>new cases' ?.svg | xargs
      """)
    #expect(outcome.output == "2.svg 6.svg\n1.svg 2.svg 3.svg 5.svg\n6.svg\n")
  }
}
