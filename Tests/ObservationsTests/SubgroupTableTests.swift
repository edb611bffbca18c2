import Commands
import Epidemic
import Observations
import TestSupport
import Testing

/// The files of `subgroups` and `meets`. `|` ends a line, and `¦` stands for a bar.
struct SubgroupTableTests {
  private static let square: String = "meets a a=7.5 b=2.1|meets b a=1.4 b=5"

  private func files(_ text: String) -> MemoryFiles {
    MemoryFiles(["t": text.replacing("|", with: "\n").replacing("¦", with: "|")])
  }

  private func subgroups(_ text: String, _ words: String = "") throws -> Subgroups {
    guard case .run(.subgroups(.file(let name, let options))) = try command("subgroups t " + words)
    else { throw Refusal("It names no file.") }
    return try SubgroupTables.subgroups(named: name, in: files(text), options: options).subgroups
  }

  private func meets(_ text: String, _ words: String = "", among sizes: String = "a=1000 b=1000")
    throws -> String
  {
    guard case .run(.meets(.file(let name, let options))) = try command("meets t " + words),
      case .given(let subgroups) = try SubgroupsRequest([sizes])
    else { throw Refusal("It names no file.") }
    return try SubgroupTables.meets(named: name, in: files(text), options: options)
      .table(among: subgroups, over: nil).table.lines.joined(separator: "|")
  }

  private func command(_ line: String) throws -> Command { try Command(Statement.split(line)[0]) }

  @Test(arguments: [
    "name,population|a,300|b,700", "a,300|b,700", "population,name|300,a|700,b",
    "town,pupils|a,300|b,700", "pupils,town|300,a|700,b", "state,2019|a,300|b,700",
    "rank,town,pop2019,density|1,a,300,4|2,b,700,5", "name,population|,-|a,300|b,700",
    "town,size|(name),(people)|a,300|b,700", "name,population|text,persons|a,300|b,700",
    "name,population|Total,1000|a,300|b,700", "name,population|Atlantia,1000|a,300|b,700",
    "name,population|a,300|b,700|All ages,1001", "name,population|a,300|b,700|Average,500",
    "name,population|a,300|Subtotal,300|b,700|Subtotal,700|Total,1000",
    "# made,2020|name,population|a,300|b,700|Source: a census, 2020",
    "```|¦ name ¦ population ¦|¦---¦---:¦|¦ a ¦ 300 ¦|¦ b ¦ 700 ¦|```",
    "name,population (thousands)|a,0.3|b,0.7", "name population|a 300|b 700",
    "name,population,note|a,300,total of 2020|b,700", "name,population|**a**,300|#b,700",
    "name,sex,n|a,Total,300|b,Total,700|Total,Total,1000", "A census,|a,300|b,700",
    ",town,n|0,a,300|1,b,700",
  ])
  func readsSubgroupsAsTheyAreSaved(text: String) throws {
    #expect(try subgroups(text).text == "a=300 b=700")
  }

  @Test(arguments: [
    ("name,population|Land,1000|a,450|b,350|c,200", "", "a=450 b=350 c=200"),
    ("name,population|a,45000|Land,100010|b,35000|c,20000", "", "a=45000 b=35000 c=20000"),
    ("name,population|a,50|b,30|c,20", "", "a=50 b=30 c=20"),
    ("name,population|low,5|average,6|high,7", "", "low=5 average=6 high=7"),
    ("name,share|a,25%|b,50%|c,25%", "", "a=25% b=50% c=25%"),
    ("name,population|<65,82|65+,18", "", "under-65=82 g65=18"),
    ("state,pop2019|IL,12|IN,6|OH,11", "", "il=12 in-1=6 oh=11"),
    ("name,population|A+,1|A-,2", "", "a=1 a-2=2"), ("class,pupils|1,28|2,30", "", "g1=28 g2=30"),
    ("name,population|a,\"1,234\"", "decimal=point", "a=1234"),
    ("name,population,lat,lon|a,\"1,234\",53.8,-1.5", "", "a=1234@53.8,-1.5"),
    ("name,population,lattitude,Long_|a,5,53.799,-1.549", "", "a=5@53.799,-1.549"),
    ("state,pop 2010,pop 2020|a,1,2", "column=\"pop 2020\"", "a=2"),
    (
      "Updated,2024-01-01||Country Name,Indicator,2019,2020|a,Total,1,2|b,Total,3,4", "column=2020",
      "a=2 b=4"
    ),
    ("Town A,2000|Altai sum,3000", "", "town-a=2000 altai-sum=3000"),
    (
      "city,lat,lon,state,pop|a,1,2,x,5|b,3,4,y,6|b,5,6,z,7", "",
      "a=5@1.0,2.0 b=6@3.0,4.0 b-2=7@5.0,6.0"
    ),
    ("name,year,population|a,2010,1|a,2020,2", "where=year=2020", "a=2"),
  ])
  func readsSubgroups(text: String, words: String, expected: String) throws {
    #expect(try subgroups(text, words).text == expected)
  }

  @Test(arguments: [
    ("name,population|a,\"1,234\"|b,5", "Add decimal=point for 1234"),
    ("name,population|a,1.143", "decimal=point for 1.143"),
    ("state,pop2010,pop2020|a,1,2", "column=NAME"), ("name,density|a,5", "No column holds"),
    ("name,population,lat,lon|a,5,1,2|b,3,4|c,6,5,6", "Line 3: There are 3 cells"),
    ("town,size|a,1|b,n/a|c,2|d,4", "Line 3: 'n/a' is not a number"),
    ("name,population|a,unknown|b,2", "Line 2"), ("name,population|a,1|b,2|c", "Line 4"),
    ("name,population|a,250|b,500|c,250", "sum of the rows above and below"),
    ("name,population|x,21|n,10|a,4|b,6|s,11|c,3|d,8", "one level"),
    ("name,year,population|a,2010,1|a,2020,2", "where=COLUMN=VALUE"),
    ("Ort,Zahl|a,unbekannt|b,2", "Line 2: This has no number"),
    ("Kanton,2019|a,50000|b,70000", "may be a year"),
  ])
  func refusesSubgroups(text: String, cause: String) {
    let refusal = #expect(throws: Refusal.self) { try subgroups(text) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }

  @Test(arguments: [
    ",a,b|a,7.5,2.1|b,1.4,5", "7.5,2.1|1.4,5", "7.5 2.1|1.4 5", "7,5;2,1|1,4;5",
    "\"\",\"V1\",\"V2\"|\"1\",7.5,2.1|\"2\",1.4,5", "V1,V2|7.5,2.1|1.4,5",
    "Column1,Column2|7.5,2.1|1.4,5", ",0,1|0,7.5,2.1|1,1.4,5",
    "A survey||7.5,2.1|1.4,5", ",a,b,All|a,7.5,2.1,9.6|b,1.4,5,6.4|All,8.9,7.1,16",
    "0,1|7.5,2.1|1.4,5", "b,a|5,1.4|2.1,7.5", "b,5,1.4|a,2.1,7.5", ",b,a|1,5,1.4|2,2.1,7.5",
    "a,b|a,7.5,2.1|b,1.4,5", "b,a,|2.1,7.5,a|5,1.4,b", "from/to,a,b|a,7.5,2.1|b,1.4,5",
    "to/from,a,b|a,7.5,1.4|b,2.1,5", ",a,b,Total|a,7.5,2.1,9.6|b,1.4,5,6.4|Total,8.9,7.1,16",
    "Contacts,,|,a,b|,(n),(n)|a,7.5,2.1|b,1.4,5", ",a,b,Remarks|a,7.5,2.1,x|b,1.4,5,y",
    "name,population,a,b|a,1000,7.5,2.1|b,1000,1.4,5", ",a,b|a,7.500,2.100|b,1.400,5",
    "to,from,value|b,a,2.1|a,b,1.4|a,a,7.5|b,b,5", "a,b,2.1|b,a,1.4|a,a,7.5|b,b,5",
    "n,Destination,Origin|2.1,b,a|1.4,a,b|7.5,a,a|5,b,b",
    "target,source,weight|,,-|b,a,2.1|a,b,1.4|a,a,7.5|b,b,5|Total,,16",
    ",source,from,to,n|0,x,a,b,2.1|1,x,b,a,1.4|2,x,a,a,7.5|3,x,b,b,5",
  ])
  func readsContactsAsTheyAreSaved(text: String) throws {
    #expect(try meets(text) == Self.square)
  }

  @Test(arguments: [
    (
      "from,to,n|a,b,250|b,a,500", "as=flows", "a=1000 b=2000",
      "meets a a=0.75 b=0.25|meets b a=0.25 b=0.75"
    ),
    (",a,b|a,900,300|b,0,0", "as=flows", "a=50% b=50%", "meets a a=0.75 b=0.25|meets b b=1"),
    ("from,to,n|a,b,12000", "as=contacts", "a=1 b=1", "meets a b=12000"),
    (",a,b|a,7.5,1.4|b,2.1,5", "as=transposed", "a=1 b=1", square),
    (",2,1|2,1,0|1,0,3", "", "g2=1 g1=1", "meets g1 g1=3|meets g2 g2=1"),
    ("from,to,n|1,2,3|2,1,4", "", "2", "meets g1 g2=3|meets g2 g1=4"),
    (
      ",<65,IN|<65,1,2|IN,2,1", "", "under-65=1 in-1=1",
      "meets in-1 in-1=1 under-65=2|meets under-65 in-1=2 under-65=1"
    ),
    (",X0.19,X20.|0-19,1,0|20+,0,3", "", "0-19=1 20=1", "meets g0-19 g0-19=1|meets g20 g20=3"),
  ])
  func readsContacts(text: String, words: String, sizes: String, expected: String) throws {
    #expect(try meets(text, words, among: sizes) == expected)
  }

  @Test(arguments: [
    ("from,to,value|a,b,12000|b,a,3500", "", "a=1 b=1", "Add as=flows"),
    ("from,to,commuters|a,b,12|b,a,35", "", "a=1 b=1", "Add as=flows"),
    ("from,to,value|a,b,\"1,200\"|b,a,35", "", "a=1 b=1", "decimal=point"),
    ("from,to,value|a,b,12", "as=flows", "a=50% b=50%", "real sizes"),
    ("from,to,value|a,b,12", "as=flows", "a=5 b=5", "More people leave 'a'"),
    ("from,to,n|a,b,inf|b,a,1|a,a,2", "", "a=1 b=1", "Line 2: 'inf' is not a number"),
    ("7.5,NA|1.4,5", "", "a=1 b=1", "Line 1: 'NA' is not a number"),
    (",V1,V2|1,NA,NA|2,1,2", "", "a=1 b=1", "Line 2: 'NA' is not a number"),
    ("7.5,2|1.4,5", "", "3", "each of the 3 subgroups"),
    (",a,b,c|a,9,1,1|b,2,9,1|c,4,2,9", "", "a=1 b=2 c=4", "as=transposed"),
    ("from,to|a,b", "", "a=1 b=1", "number"), ("1", "colum=x", "a=1", "option of a file"),
  ])
  func refusesContacts(text: String, words: String, sizes: String, cause: String) {
    let refusal = #expect(throws: Refusal.self) { try meets(text, words, among: sizes) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }
}
