/// One way to name people, for help.
package struct AreaForm: Sendable {
  package let examples: [String]
  package let meaning: String

  package static let all: [AreaForm] = [
    AreaForm(examples: ["3,4"], meaning: "The person in row 3, column 4. Both count from 1."),
    AreaForm(examples: ["3,4 7,8 9,1"], meaning: "Several. Any forms mix; overlaps count once."),
    AreaForm(examples: ["2-5,3-8"], meaning: "Rows 2 to 5 by columns 3 to 8."),
    AreaForm(examples: ["2,3 to 5,8"], meaning: "The same rectangle, corner to corner."),
    AreaForm(examples: ["3,*", "row 3", "col 4-6"], meaning: "Whole rows or columns."),
    AreaForm(examples: ["center", "all"], meaning: "The person in the middle, or everyone."),
    AreaForm(
      examples: ["random 10", "random 2.5%"],
      meaning: "That many, or that share of all or of what follows 'in'."),
    AreaForm(examples: ["each 0.3%"], meaning: "Each person with that chance, with no rounding."),
    AreaForm(examples: ["line 1,1 9,9"], meaning: "A line with no diagonal gaps."),
    AreaForm(examples: ["circle 5,5 3", "ring 5,5 3"], meaning: "A disc of radius 3, or its rim."),
    AreaForm(examples: ["sick", "isolated", "elderly"], meaning: "All in a state, or with a tag."),
    AreaForm(examples: ["china", "delta"], meaning: "All in a subgroup, or with a variant."),
    AreaForm(examples: ["within 2 of sick"], meaning: "All at most 2 rows and columns from them."),
    AreaForm(examples: ["sick in row 3"], meaning: "Those in both. A chain reads left to right."),
    AreaForm(examples: ["all except col 1"], meaning: "The first without the second."),
    AreaForm(examples: ["random 50 in elderly"], meaning: "Picked from the rest of the chain."),
  ]
}
