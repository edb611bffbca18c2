import Commands
import Epidemic
import Platform

/// Reads the files of `subgroups` and `meets`.
package enum SubgroupTables {
  package static func subgroups(named name: String, in files: any Files, options: DataOptions)
    throws -> (subgroups: Subgroups, warnings: [String])
  {
    try read(name, in: files, options) { table throws(Refusal) in
      let found = try PopulationTable(table)
      return (found.subgroups, (table.warnings + found.warnings).map { "\(name): \($0)" })
    }
  }

  package static func meets(named name: String, in files: any Files, options: DataOptions) throws
    -> LabelledMeets
  {
    try read(name, in: files, options) { table throws(Refusal) in
      try ContactTable(table).meets(named: name)
    }
  }

  private static func read<Value>(
    _ name: String, in files: any Files, _ options: DataOptions,
    interpret: (Table) throws(Refusal) -> Value
  ) throws -> Value {
    let bytes = try files.read(name, atMost: Table.largestFile)
    do throws(Refusal) {
      return try interpret(Table(bytes, codePage: files.codePage, options: options))
    } catch { throw Refusal("\(name): \(error)") }
  }
}
