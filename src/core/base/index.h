// Small numbers that cannot be taken for one another.
#pragma once

#include <compare>
#include <concepts>

namespace pyboard {

// Reads as an int, so it indexes tables and shifts words at no cost. But only its own kind converts to it,
// and two kinds do not compare. A narrow `Storage` is for the fields of packed structs.
template <class Kind, class Storage = int>
class Index {
 public:
  template <class Narrow>
  using As = Index<Kind, Narrow>;

  Index() = default;
  constexpr explicit Index(int value) : value_(static_cast<Storage>(value)) {}
  template <class Other>
  constexpr Index(Index<Kind, Other> other) : value_(static_cast<Storage>(static_cast<int>(other))) {}
  template <class OtherKind, class Other>
    requires(!std::same_as<Kind, OtherKind>)
  Index(Index<OtherKind, Other>) = delete;

  constexpr operator int() const { return value_; }

  // A step leads to another index. The difference of two is a plain int.
  constexpr Index<Kind> operator+(std::integral auto step) const { return Index<Kind>(value_ + step); }
  constexpr Index<Kind> operator-(std::integral auto step) const { return Index<Kind>(value_ - step); }
  constexpr Index& operator+=(int step) { return *this = *this + step; }
  constexpr Index& operator++() { return *this += 1; }
  constexpr Index& operator--() { return *this += -1; }

 private:
  Storage value_;
};

template <class A, class StorageA, class B, class StorageB>
  requires(!std::same_as<A, B>)
bool operator==(Index<A, StorageA>, Index<B, StorageB>) = delete;
template <class A, class StorageA, class B, class StorageB>
  requires(!std::same_as<A, B>)
std::strong_ordering operator<=>(Index<A, StorageA>, Index<B, StorageB>) = delete;

// A container's size, for code that counts in ints.
template <class Container>
constexpr int length(const Container& container) {
  return static_cast<int>(container.size());
}

}  // namespace pyboard
