// A vector of plain values that keeps its first few inside itself, so that most never touch the heap. It also
// builds a new item in place, where GCC copies one into a standard vector by way of the stack.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

#include "base/intrinsics.h"

namespace pyboard {

template <class T, std::uint32_t kInside>
  requires std::is_trivially_copyable_v<T>
class SmallVector {
 public:
  SmallVector() = default;
  SmallVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }
  SmallVector(const SmallVector& other) { *this = other; }
  SmallVector(SmallVector&& other) noexcept { *this = std::move(other); }
  ~SmallVector() { delete[] outside_; }

  PYBOARD_INLINE SmallVector& operator=(const SmallVector& other) {
    if (this == &other) return *this;
    if (outside_ == nullptr && other.outside_ == nullptr) {
      inside_ = other.inside_;
    } else {
      if (other.size_ > capacity_) grow_to(other.size_);
      std::ranges::copy(other, begin());
    }
    size_ = other.size_;
    return *this;
  }
  SmallVector& operator=(SmallVector&& other) noexcept {
    inside_ = other.inside_;
    std::swap(outside_, other.outside_);
    std::swap(capacity_, other.capacity_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }
  PYBOARD_INLINE bool operator==(const SmallVector& other) const {
    return size_ == other.size_ && std::equal(begin(), end(), other.begin());
  }

  T* begin() { return outside_ != nullptr ? outside_ : inside_.data(); }
  const T* begin() const { return outside_ != nullptr ? outside_ : inside_.data(); }
  T* end() { return begin() + size_; }
  const T* end() const { return begin() + size_; }
  auto rbegin() const { return std::reverse_iterator(end()); }
  auto rend() const { return std::reverse_iterator(begin()); }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](std::size_t index) { return begin()[index]; }
  const T& operator[](std::size_t index) const { return begin()[index]; }
  const T& back() const { return end()[-1]; }

  PYBOARD_INLINE void push_back(T item) { push_back_if(true, item); }
  // It has no branch on the condition.
  PYBOARD_INLINE void push_back_if(bool condition, T item) {
    const std::uint32_t size = size_;
    if (size == capacity_) [[unlikely]] {
      grow_to(2 * capacity_);
    }
    begin()[size] = item;
    size_ = size + (condition ? 1 : 0);
  }
  PYBOARD_INLINE void assign(std::size_t count, T item) {
    if (count > capacity_) grow_to(static_cast<std::uint32_t>(count));
    size_ = static_cast<std::uint32_t>(count);
    // A few items of a known number take one or two instructions.
    sizeof(inside_) <= 32 && outside_ == nullptr ? inside_.fill(item) : std::fill(begin(), end(), item);
  }
  template <class Test>
  void erase_if(Test test) {
    size_ = static_cast<std::uint32_t>(std::remove_if(begin(), end(), test) - begin());
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

 private:
  PYBOARD_NOINLINE void grow_to(std::uint32_t capacity) {
    capacity = std::max(capacity, 2 * capacity_);
    T* const wider = new T[capacity];
    std::ranges::copy(*this, wider);
    delete[] std::exchange(outside_, wider);
    capacity_ = capacity;
  }

  T* outside_ = nullptr;
  std::uint32_t size_ = 0, capacity_ = kInside;
  std::array<T, kInside> inside_{};
};

}  // namespace pyboard
