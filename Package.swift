// swift-tools-version: 6.2
import PackageDescription

// On Linux pkg-config's flags for readline make every build warn. macOS needs them to find it.
#if os(macOS)
  let readlinePkgConfig: String? = "readline"
#else
  let readlinePkgConfig: String? = nil
#endif

// The Makefile asks for these. Only the native build system takes them, which is the default up to 6.3.
#if compiler(<6.4)
  let isTuned: Bool = Context.environment["TUNE_BUILD"] == "1"
#else
  let isTuned: Bool = false
#endif
let wholeModule: [String] = isTuned ? ["-wmo", "-num-threads", "2", "-disable-batch-mode"] : []
let fileByFile: [String] = ["-no-whole-module-optimization", "-enable-batch-mode"]

/// The engine is optimised in debug builds too: unoptimised, it is some hundred times slower.
let engineSettings: [SwiftSetting] = [
  .unsafeFlags(["-O"] + wholeModule, .when(configuration: .debug)),
  .unsafeFlags(["-enforce-exclusivity=unchecked"]),
]

/// A whole module is optimised on one core, and the modules form a chain. File by file takes half as long.
let otherSettings: [SwiftSetting] =
  isTuned ? [.unsafeFlags(fileByFile, .when(configuration: .release))] : []

/// A module in one of the layers. Each layer uses only those below it in the list of targets.
func module(_ name: String, in layer: String, uses: [String] = [], isHot: Bool = false) -> Target {
  .target(
    name: name, dependencies: uses.map { .byName(name: $0) }, path: "Sources/\(layer)/\(name)",
    swiftSettings: isHot ? engineSettings : layer == "System" ? [] : otherSettings)
}

let package: Package = Package(
  name: "contagion",
  platforms: [.macOS(.v26)],
  products: [
    .executable(name: "contagion", targets: ["contagion"]),
    .library(name: "ContagionKit", targets: ["ContagionKit"]),
  ],
  targets: [
    .executableTarget(
      name: "contagion",
      dependencies: [
        "Coordinators", "Fitting", "Sweep", "Simulation", "Observations", "Scenarios", "Exports",
        "Commands",
        "Epidemic", "Terminal", "Platform",
      ], path: "Sources/App/contagion"),
    .executableTarget(
      name: "Manuals", dependencies: ["Scenarios", "Commands"], path: "Sources/App/Manuals"),
    module("ContagionKit", in: "App", uses: ["Scripting"]),

    .target(
      name: "Coordinators",
      dependencies: [
        "ParameterScreen", "SimulationScreen", "HelpScreen", "Simulation", "Scenarios", "Commands",
        "Terminal",
      ], path: "Coordinators"),

    module(
      "ParameterScreen", in: "Screens",
      uses: ["Widgets", "Scenarios", "Commands", "Epidemic", "Terminal"]),
    module(
      "SimulationScreen", in: "Screens",
      uses: ["Widgets", "Simulation", "Scenarios", "Exports", "Commands", "Epidemic", "Terminal"]),
    module("HelpScreen", in: "Screens", uses: ["Widgets", "Commands", "Terminal"]),
    module(
      "Widgets", in: "Screens", uses: ["Scenarios", "Exports", "Commands", "Epidemic", "Terminal"]),

    module("Fitting", in: "Experiments", uses: ["Sweep"], isHot: true),
    module("Sweep", in: "Experiments", uses: ["Scripting"]),

    module("Simulation", in: "Model", uses: ["Scripting"]),
    module("Scripting", in: "Model", uses: ["Exports", "Observations"]),
    module("Exports", in: "Model", uses: ["Commands", "Pictures", "Platform"]),
    module("Observations", in: "Model", uses: ["Scenarios"]),
    module("Scenarios", in: "Model", uses: ["Commands", "Platform"]),
    module("Commands", in: "Model", uses: ["Runs"]),
    module("Pictures", in: "Model", uses: ["Epidemic"], isHot: true),
    module("Runs", in: "Model", uses: ["Counts"]),
    module("Counts", in: "Model", uses: ["Epidemic"], isHot: true),
    module("Epidemic", in: "Model", uses: ["CPlatform"], isHot: true),

    module("Terminal", in: "System", uses: ["Platform", "CReadline", "CTerminal"]),
    .target(
      name: "Platform", dependencies: ["CPlatform", "CZlib"], path: "Sources/System/Platform",
      linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
    module("CTerminal", in: "System"),
    module("CPlatform", in: "System"),
    .systemLibrary(
      name: "CReadline", path: "Sources/System/CReadline", pkgConfig: readlinePkgConfig,
      providers: [.apt(["libreadline-dev"]), .brew(["readline", "pkgconf"])]),
    .systemLibrary(name: "CZlib", path: "Sources/System/CZlib", providers: [.apt(["zlib1g-dev"])]),

    // These run the built program, and import nothing of it.
    .testTarget(name: "EndToEndTests", dependencies: ["TestSupport"]),
    .testTarget(name: "ContagionKitTests", dependencies: ["ContagionKit"]),
    .testTarget(name: "CommandsTests", dependencies: ["Commands", "TestSupport"]),
    .testTarget(
      name: "ScenariosTests", dependencies: ["Scripting", "TestSupport"],
      exclude: ["Format1", "Format2", "Format3", "Format4"]),
    .target(
      name: "TestSupport", dependencies: ["Epidemic", "Platform"], path: "Tests/TestSupport"),
    .testTarget(name: "ObservationsTests", dependencies: ["Observations", "TestSupport"]),
    .target(name: "RunShorthand", dependencies: ["Runs"], path: "Tests/RunShorthand"),
    .testTarget(name: "ExportsTests", dependencies: ["Exports", "RunShorthand", "TestSupport"]),
    .target(name: "ScreenDoubles", dependencies: ["Terminal"], path: "Tests/ScreenDoubles"),
    .testTarget(name: "ManualsTests", dependencies: ["Manuals", "TestSupport"]),
    .testTarget(name: "HelpScreenTests", dependencies: ["HelpScreen", "ScreenDoubles"]),
    .testTarget(name: "ParameterScreenTests", dependencies: ["ParameterScreen", "ScreenDoubles"]),
    .testTarget(name: "PlatformTests", dependencies: ["Platform", "TestSupport"]),
    .target(
      name: "SimulationDoubles",
      dependencies: ["Commands", "Scenarios", "Simulation", "TestSupport"],
      path: "Tests/SimulationDoubles"),
    .testTarget(
      name: "SimulationTests", dependencies: ["Simulation", "SimulationDoubles", "TestSupport"]),
    .testTarget(
      name: "CoordinatorsTests",
      dependencies: ["Coordinators", "ScreenDoubles", "SimulationDoubles", "TestSupport"]),
    .testTarget(name: "SweepTests", dependencies: ["Sweep", "TestSupport"]),
    .testTarget(name: "FittingTests", dependencies: ["Fitting", "TestSupport"]),
    .testTarget(name: "CountsTests", dependencies: ["Sweep"]),
    .testTarget(name: "TerminalTests", dependencies: ["CZlib", "Terminal", "TestSupport"]),
    .testTarget(
      name: "SimulationViewTests",
      dependencies: [
        "RunShorthand", "ScreenDoubles", "SimulationDoubles", "SimulationScreen", "TestSupport",
      ]),
    // Optimised, for the sake of its person-by-person reference model.
    .testTarget(
      name: "EpidemicTests", dependencies: ["RunShorthand", "Pictures"],
      swiftSettings: [.unsafeFlags(["-O"])]),
    .executableTarget(
      name: "Benchmarks", dependencies: ["Fitting", "RunShorthand", "Sweep"],
      path: "Tests/Benchmarks",
      exclude: ["Numba"]),
  ],
  swiftLanguageModes: [.v6]
)

// Only `make fuzz` asks for this, since it needs libFuzzer.
if Context.environment["CONTAGION_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzz",
      dependencies: [
        "Simulation", "Observations", "Scenarios", "Commands", "Epidemic", "Terminal",
      ],
      path: "Tests/Fuzz", exclude: ["run.sh"]))
}

// `make test ONLY=SweepTests` builds no other tests, nor the modules that only they use.
if let wanted: [Substring] = Context.environment["ONLY"]?.split(separator: " "), !wanted.isEmpty {
  package.targets.removeAll {
    ($0.isTest || $0.name == "Benchmarks") && !wanted.contains(Substring($0.name))
  }
}
