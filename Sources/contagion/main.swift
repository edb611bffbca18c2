import Dispatch

DispatchQueue.main.async { Program.launch(arguments: CommandLine.arguments) }
dispatchMain()
