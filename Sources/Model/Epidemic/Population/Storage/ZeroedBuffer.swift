import CPlatform
import Libc

/// A fixed array that starts as zero bytes and takes memory only where it is written.
///
/// Invariant: `Element` is valid as zero bytes, indices stay below `count`, and lanes that run
/// at the same time never touch an element that another writes.
struct ZeroedBuffer<Element: BitwiseCopyable>: ~Copyable {
  /// Above this size the allocator might clear reused memory, which would touch every page.
  private static var largestFromHeap: Int { 128 * 1_024 }

  let count: Int
  private let elements: UnsafeMutablePointer<Element>

  init(count: Int) {
    self.count = count
    let bytes = count * MemoryLayout<Element>.stride
    let memory =
      bytes <= Self.largestFromHeap
      ? calloc(max(bytes, 1), 1)
      : mmap(nil, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
    guard let memory, memory != MAP_FAILED else {
      fatalError("The system has no more memory. Start again with a lower --max-memory.")
    }
    // In a very large group each row of tiles has a page to itself, and a front crosses thousands.
    if bytes > 2 << 20 { platform_prefer_large_pages(memory, bytes) }
    elements = memory.bindMemory(to: Element.self, capacity: count)
  }

  init(_ values: [Element]) {
    self.init(count: values.count)
    elements.update(from: values, count: values.count)
  }

  deinit {
    let bytes = count * MemoryLayout<Element>.stride
    if bytes <= Self.largestFromHeap { free(elements) } else { munmap(elements, bytes) }
  }

  var byteCount: Int { count * MemoryLayout<Element>.stride }

  func resized(to count: Int, keeping kept: Int) -> ZeroedBuffer {
    let buffer = ZeroedBuffer(count: count)
    buffer.elements.update(from: elements, count: kept)
    return buffer
  }

  /// The same memory as a plain value, which a hot loop can keep in a register. Valid while this is.
  var cells: Cells { @inline(__always) get { Cells(elements: elements) } }

  struct Cells {
    fileprivate let elements: UnsafeMutablePointer<Element>

    func address(of index: Int) -> UnsafeRawPointer { UnsafeRawPointer(elements + index) }

    subscript(index: Int) -> Element {
      @inline(__always) get { elements[index] }
      @inline(__always) nonmutating set { elements[index] = newValue }
    }
  }

  @inline(__always)
  func clear(_ range: Range<Int>) {
    memset(elements + range.lowerBound, 0, range.count * MemoryLayout<Element>.stride)
  }

  subscript(index: Int) -> Element {
    @inline(__always) unsafeAddress { UnsafePointer(elements + index) }
    @inline(__always) nonmutating unsafeMutableAddress { elements + index }
  }

  /// Lends one element out. Passing `&buffer[index]` instead would count as a write to the whole
  /// buffer, and so as a race between lanes.
  @inline(__always)
  func update<Result>(_ index: Int, _ body: (inout Element) -> Result) -> Result {
    body(&(elements + index).pointee)
  }
}
