// swift-tools-version: 6.2
import PackageDescription

/// The engine is optimised in debug builds too: unoptimised, it is some hundred times slower.
let engineSettings: [SwiftSetting] = [
  .unsafeFlags(["-O", "-whole-module-optimization"], .when(configuration: .debug)),
  .unsafeFlags(["-enforce-exclusivity=unchecked"]),
]

let package: Package = Package(
  name: "contagion",
  platforms: [.macOS(.v26)],
  targets: [
    .target(name: "Epidemic", swiftSettings: engineSettings),
    .executableTarget(name: "Benchmarks", dependencies: ["Epidemic"], path: "Tests/Benchmarks"),
  ],
  swiftLanguageModes: [.v6]
)
