// swift-tools-version: 6.2
import PackageDescription

// On Linux pkg-config's flags for readline make every build warn. macOS needs them to find it.
#if os(macOS)
  let readlinePkgConfig: String? = "readline"
#else
  let readlinePkgConfig: String? = nil
#endif

// The Makefile asks for this. Only the native build system takes it, which is the default up to 6.3.
#if compiler(<6.4)
  let isTuned: Bool = Context.environment["TUNE_BUILD"] == "1"
#else
  let isTuned: Bool = false
#endif
let wholeModule: [String] = isTuned ? ["-wmo", "-num-threads", "2", "-disable-batch-mode"] : []

/// Loops over people. Optimised in debug builds too, or they would be some hundred times slower.
let hot: [SwiftSetting] = [
  .unsafeFlags(["-O"] + wholeModule, .when(configuration: .debug)),
  .unsafeFlags(["-enforce-exclusivity=unchecked"]),
]
/// Loops over a frame's cells, which `-Osize` slows. A release build's own `-O` is left as it is.
let drawing: [SwiftSetting] = []
/// Runs for every command of a file, or run of a sweep or a fit. `-Osize` compiles sooner than `-O`.
let warm: [SwiftSetting] = [.unsafeFlags(["-Osize"], .when(configuration: .release))]
/// Runs too seldom to repay optimising, which takes most of a build's time.
let cold: [SwiftSetting] = [.unsafeFlags(["-Onone"], .when(configuration: .release))]

/// `make lint` checks that each list names all that its target imports.
func named(_ list: String) -> [Target.Dependency] {
  list.split(separator: " ").map { .byName(name: String($0)) }
}

/// A module in one of the layers. Each layer uses only those below it in the list of targets.
func module(_ name: String, in layer: String, _ speed: [SwiftSetting], uses: String) -> Target {
  .target(
    name: name, dependencies: named(uses), path: "Sources/\(layer)/\(name)", swiftSettings: speed)
}

func program(_ name: String, uses: String) -> Target {
  .executableTarget(
    name: name, dependencies: named(uses), path: "Sources/App/\(name)", swiftSettings: cold)
}

func tests(_ name: String, uses: String) -> Target {
  .testTarget(name: name, dependencies: named(uses))
}

func testSupport(_ name: String, uses: String) -> Target {
  .target(name: name, dependencies: named(uses), path: "Tests/\(name)")
}

let package: Package = Package(
  name: "contagion",
  platforms: [.macOS(.v26)],
  products: [
    .executable(name: "contagion", targets: ["contagion"]),
    .library(name: "ContagionKit", targets: ["ContagionKit"]),
  ],
  targets: [
    program(
      "contagion",
      uses:
        "Commands Coordinators Epidemic Fitting Libc Observations Platform Runs Scenarios Scripting Simulation Sweep Terminal"
    ),
    program("Manuals", uses: "Commands Libc Scenarios"),
    module(
      "ContagionKit", in: "App", warm,
      uses: "Commands Epidemic Platform Runs Scenarios Scripting"),

    .target(
      name: "Coordinators",
      dependencies: named(
        "Commands HelpScreen ParameterScreen Scenarios Simulation SimulationScreen Terminal"),
      path: "Coordinators", swiftSettings: cold),

    module(
      "ParameterScreen", in: "Screens", cold, uses: "Commands Epidemic Scenarios Terminal Widgets"),
    module(
      "SimulationScreen", in: "Screens", drawing,
      uses:
        "Commands Epidemic Exports Pictures Runs Scenarios Scripting Simulation Terminal Widgets"),
    module("HelpScreen", in: "Screens", cold, uses: "Commands Terminal Widgets"),
    module(
      "Widgets", in: "Screens", drawing,
      uses: "Commands Epidemic Exports Pictures Scenarios Terminal"),

    module(
      "Fitting", in: "Experiments", hot,
      uses: "Commands Epidemic Exports Libc Observations Platform Runs Scenarios Sweep"),
    module(
      "Sweep", in: "Experiments", warm,
      uses:
        "Commands Epidemic Exports Libc Observations Pictures Platform Runs Scenarios Scripting"
    ),

    module(
      "Simulation", in: "Model", warm,
      uses: "Commands Epidemic Exports Runs Scenarios Scripting"),
    module(
      "Scripting", in: "Model", warm,
      uses: "Commands Epidemic Exports Observations Pictures Platform Runs Scenarios"),
    module(
      "Exports", in: "Model", warm, uses: "Commands Epidemic Libc Pictures Platform Runs"),
    module("Observations", in: "Model", warm, uses: "Commands Epidemic Platform Runs Scenarios"),
    module("Scenarios", in: "Model", warm, uses: "Commands Epidemic Platform Runs"),
    module("Commands", in: "Model", warm, uses: "Epidemic Runs"),
    module("Pictures", in: "Model", hot, uses: "Epidemic"),
    module("Runs", in: "Model", warm, uses: "Epidemic"),
    module("Epidemic", in: "Model", hot, uses: "CPlatform Libc"),

    module("Terminal", in: "System", drawing, uses: "CReadline CTerminal Libc Platform"),
    .target(
      name: "Platform", dependencies: named("CPlatform CZlib Libc"),
      path: "Sources/System/Platform",
      swiftSettings: warm,
      linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
    module("Libc", in: "System", cold, uses: ""),
    .target(name: "CTerminal", path: "Sources/System/CTerminal"),
    .target(name: "CPlatform", path: "Sources/System/CPlatform"),
    .systemLibrary(
      name: "CReadline", path: "Sources/System/CReadline", pkgConfig: readlinePkgConfig,
      providers: [.apt(["libreadline-dev"]), .brew(["readline", "pkgconf"])]),
    .systemLibrary(name: "CZlib", path: "Sources/System/CZlib", providers: [.apt(["zlib1g-dev"])]),

    // These run the built program.
    tests("EndToEndTests", uses: "TestSupport"),
    tests("ManualsTests", uses: "Commands Manuals TestSupport"),
    tests("ContagionKitTests", uses: "ContagionKit"),
    tests(
      "CoordinatorsTests",
      uses:
        "Commands Coordinators HelpScreen ParameterScreen Scenarios ScreenDoubles Simulation SimulationDoubles SimulationScreen TestSupport"
    ),
    tests("ParameterScreenTests", uses: "Commands Epidemic ParameterScreen ScreenDoubles Terminal"),
    tests(
      "SimulationViewTests",
      uses:
        "Commands Epidemic Exports Pictures RunShorthand Runs ScreenDoubles Scripting Simulation SimulationDoubles SimulationScreen Terminal TestSupport Widgets"
    ),
    tests("HelpScreenTests", uses: "Commands HelpScreen ScreenDoubles Terminal"),
    tests(
      "FittingTests",
      uses: "Commands Epidemic Fitting Platform Runs Scenarios Scripting Sweep TestSupport"),
    tests(
      "SweepTests",
      uses: "Commands Epidemic Exports Platform Runs Scenarios Scripting Sweep TestSupport"),
    tests("SimulationTests", uses: "Commands Epidemic Simulation SimulationDoubles TestSupport"),
    tests(
      "ExportsTests",
      uses: "Commands Epidemic Exports Pictures Platform RunShorthand Runs TestSupport"),
    tests("ObservationsTests", uses: "Commands Epidemic Observations Platform TestSupport"),
    tests("CommandsTests", uses: "Commands Epidemic Runs TestSupport"),
    tests("CountsTests", uses: "Commands Epidemic Exports Runs Scenarios Sweep"),
    tests("TerminalTests", uses: "CReadline CZlib ScreenDoubles Terminal TestSupport"),
    tests("PlatformTests", uses: "CPlatform Platform TestSupport"),
    .testTarget(
      name: "ScenariosTests",
      dependencies: named(
        "Commands Epidemic Exports Pictures Platform Runs Scenarios Scripting TestSupport"),
      exclude: ["Format1", "Format2", "Format3", "Format4"]),
    // Optimised, for the sake of its person-by-person reference model.
    .testTarget(
      name: "EpidemicTests", dependencies: named("Epidemic Pictures RunShorthand Runs"),
      swiftSettings: [.unsafeFlags(["-O"])]),

    testSupport("TestSupport", uses: "Epidemic Platform"),
    testSupport("RunShorthand", uses: "Epidemic Runs"),
    testSupport("ScreenDoubles", uses: "Terminal"),
    testSupport("SimulationDoubles", uses: "Commands Scenarios Scripting Simulation TestSupport"),
    .executableTarget(
      name: "Benchmarks",
      dependencies: named(
        "Commands Epidemic Fitting Platform RunShorthand Runs Scenarios Sweep"),
      path: "Tests/Benchmarks", exclude: ["Numba"]),
  ],
  swiftLanguageModes: [.v6]
)

// Only `make fuzz` asks for this, since it needs libFuzzer.
if Context.environment["CONTAGION_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzz",
      dependencies: named(
        "Commands Epidemic Observations Platform Runs Scenarios Scripting Simulation Terminal"),
      path: "Tests/Fuzz", exclude: ["run.sh"]))
}

// `make test ONLY=SweepTests` builds no other tests, nor the modules that only they use.
if let wanted: [Substring] = Context.environment["ONLY"]?.split(separator: " "), !wanted.isEmpty {
  package.targets.removeAll {
    ($0.isTest || $0.name == "Benchmarks") && !wanted.contains(Substring($0.name))
  }
}
