import Dispatch

DispatchQueue.main.async { Program.launch(arguments: Array(CommandLine.arguments.dropFirst())) }
dispatchMain()
