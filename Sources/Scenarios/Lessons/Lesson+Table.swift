extension Lesson {
  package static let all: [Lesson] = [
    Lesson(
      name: "threshold", title: "Does vaccinating this share protect the rest?",
      text: """
        format 1
        group-size 250k
        seed 42
        vaccinate random ${share=55%}
        infect random 20
        finish
        """)
  ]
}
