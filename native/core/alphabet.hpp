// Small numbers for symbols, so that they can index an array.
#pragma once

#include "core/hash_map.hpp"

namespace quartum {

// Numbers symbols from 1 in the order of their first appearance; 0 stands for any other.
class Alphabet {
 public:
  void clear() { numbers_.clear(); }

  int add(Symbol symbol) {
    int& number = numbers_[symbol];
    if (!number) number = size();
    return number;
  }

  int number(Symbol symbol) const { return numbers_.get(symbol); }
  int size() const { return static_cast<int>(numbers_.size()); }

 private:
  HashMap<int> numbers_;
};

}  // namespace quartum
