// swift-tools-version: 6.2
import PackageDescription

// On Linux pkg-config's flags for readline make every build warn. macOS needs them to find it.
#if os(macOS)
  let readlinePkgConfig: String? = "readline"
#else
  let readlinePkgConfig: String? = nil
#endif

/// The engine is optimised in debug builds too: unoptimised, it is some hundred times slower.
let engineSettings: [SwiftSetting] = [
  .unsafeFlags(
    ["-O", "-wmo", "-num-threads", "2", "-disable-batch-mode"], .when(configuration: .debug)),
  .unsafeFlags(["-enforce-exclusivity=unchecked"]),
]

let package: Package = Package(
  name: "contagion",
  platforms: [.macOS(.v26)],
  targets: [
    .target(name: "Epidemic", dependencies: ["CPlatform"], swiftSettings: engineSettings),
    .systemLibrary(
      name: "CReadline", pkgConfig: readlinePkgConfig,
      providers: [.apt(["libreadline-dev"]), .brew(["readline"])]),
    .target(name: "CPlatform"),
    .target(name: "Platform", dependencies: ["CPlatform"]),
    .target(
      name: "Exports", dependencies: ["Commands", "Epidemic", "Platform"],
      swiftSettings: engineSettings),
    .target(name: "CTerminal"),
    .target(name: "Terminal", dependencies: ["CReadline", "CTerminal"]),
    .target(name: "Commands", dependencies: ["Epidemic"]),
    .target(name: "Scenarios", dependencies: ["Commands", "Epidemic", "Platform"]),
    .target(
      name: "Sweep", dependencies: ["Commands", "Epidemic", "Exports", "Platform", "Scenarios"]),
    .executableTarget(name: "Manuals", dependencies: ["Commands", "Scenarios"]),
    .target(name: "HelpScreen", dependencies: ["Commands", "Terminal", "Widgets"]),
    .target(
      name: "ParameterScreen", dependencies: ["Commands", "Epidemic", "Terminal", "Widgets"]),
    .target(name: "Widgets", dependencies: ["Epidemic", "Terminal"]),
    .target(
      name: "SimulationScreen",
      dependencies: [
        "Commands", "Epidemic", "Exports", "Platform", "Scenarios", "Terminal", "Widgets",
      ]),
    .target(
      name: "Coordinators",
      dependencies: [
        "Commands", "HelpScreen", "ParameterScreen", "Scenarios", "SimulationScreen", "Terminal",
      ], path: "Coordinators"),
    .executableTarget(
      name: "contagion",
      dependencies: [
        "Commands", "Coordinators", "Epidemic", "Exports", "Platform", "Scenarios",
        "SimulationScreen", "Sweep", "Terminal",
      ]),

    // These run the built program, and import nothing of it.
    .testTarget(name: "EndToEndTests", dependencies: ["TestSupport"]),
    .testTarget(name: "CommandsTests", dependencies: ["Commands", "TestSupport"]),
    .testTarget(
      name: "ScenariosTests", dependencies: ["Scenarios", "TestSupport"], exclude: ["Format1"]),
    .target(name: "TestSupport", dependencies: ["Platform"], path: "Tests/TestSupport"),
    .testTarget(name: "ExportsTests", dependencies: ["Exports", "TestSupport"]),
    .target(name: "ScreenDoubles", dependencies: ["Terminal"], path: "Tests/ScreenDoubles"),
    .testTarget(name: "ManualsTests", dependencies: ["Manuals", "TestSupport"]),
    .testTarget(name: "HelpScreenTests", dependencies: ["HelpScreen", "ScreenDoubles"]),
    .testTarget(name: "ParameterScreenTests", dependencies: ["ParameterScreen", "ScreenDoubles"]),
    .testTarget(name: "PlatformTests", dependencies: ["Platform", "TestSupport"]),
    .target(
      name: "SimulationDoubles",
      dependencies: ["Commands", "Scenarios", "SimulationScreen", "TestSupport"],
      path: "Tests/SimulationDoubles"),
    .testTarget(
      name: "SimulationPresenterTests",
      dependencies: ["ScreenDoubles", "SimulationDoubles", "SimulationScreen", "TestSupport"]),
    .testTarget(
      name: "CoordinatorsTests",
      dependencies: ["Coordinators", "ScreenDoubles", "SimulationDoubles", "TestSupport"]),
    .testTarget(name: "SweepTests", dependencies: ["Sweep", "TestSupport"]),
    .testTarget(name: "TerminalTests", dependencies: ["Terminal", "TestSupport"]),
    .testTarget(
      name: "SimulationViewTests",
      dependencies: ["ScreenDoubles", "SimulationScreen", "TestSupport"]),
    // Optimised, for the sake of its person-by-person reference model.
    .testTarget(
      name: "EpidemicTests", dependencies: ["Epidemic"], swiftSettings: [.unsafeFlags(["-O"])]),
    .executableTarget(
      name: "Benchmarks", dependencies: ["Epidemic", "Sweep"], path: "Tests/Benchmarks"),
  ],
  swiftLanguageModes: [.v6]
)

// Only `make fuzz` asks for this, since it needs libFuzzer.
if Context.environment["CONTAGION_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzz", dependencies: ["Commands", "Epidemic", "Scenarios", "Terminal"],
      path: "Tests/Fuzz", exclude: ["run.sh"]))
}
