// Dice that no player can predict from the rolls so far.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace pyboard::referee {

using SecretKey = std::array<std::uint64_t, 2>;

// SipHash-2-4 of eight bytes. The mixer behind seeded dice is fast, but was never meant to keep a secret.
constexpr std::uint64_t sip_hash(const SecretKey& key, std::uint64_t message) {
  std::array<std::uint64_t, 4> v = {key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d,
                                    key[0] ^ 0x6c7967656e657261, key[1] ^ 0x7465646279746573};
  const auto rounds = [&](int count) {
    for (; count > 0; --count) {
      v[0] += v[1];
      v[2] += v[3];
      v[1] = std::rotl(v[1], 13) ^ v[0];
      v[3] = std::rotl(v[3], 16) ^ v[2];
      v[0] = std::rotl(v[0], 32) + v[3];
      v[2] += v[1];
      v[1] = std::rotl(v[1], 17) ^ v[2];
      v[3] = std::rotl(v[3], 21) ^ v[0];
      v[2] = std::rotl(v[2], 32);
    }
  };
  // The last word holds the message's length.
  for (const std::uint64_t word : {message, std::uint64_t{8} << 56}) {
    v[3] ^= word;
    rounds(2);
    v[0] ^= word;
  }
  v[2] ^= 0xff;
  rounds(4);
  return v[0] ^ v[1] ^ v[2] ^ v[3];
}

// The authors' test vector for a message of this length.
static_assert(sip_hash({0x0706050403020100, 0x0f0e0d0c0b0a0908}, 0x0706050403020100) == 0x93f5f5799a932462);

}  // namespace pyboard::referee
