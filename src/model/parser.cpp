// Recursive descent over the grammar of docs/formulas.md: one function for each rule.
#include <cmath>
#include <map>
#include <set>

#include "model/formula.hpp"

namespace kriga::impl {
namespace {

bool is_letter(char c) { return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

class Parser {
 public:
  Parser(std::string_view subject, std::string_view text, std::vector<std::string_view> names = {})
      : at_{subject, text}, names_(std::move(names)) {
    at_.require(text.size() <= longest_formula, "the formula is longer than the limit of ",
                longest_formula, " characters");
  }

  Formula whole_formula() {
    Expression root = sum(0);
    if (!at_end()) expected("'+', '*' or the end");
    return {std::move(terms_), std::move(root)};
  }

  std::vector<Setting> whole_settings() {
    std::vector<Setting> result = at_end() ? std::vector<Setting>() : settings();
    if (!at_end()) expected("',' or the end");
    return result;
  }

 private:
  Expression sum(int depth) {
    return chain(Expression::Kind::sum, '+', [&] { return product(depth); });
  }

  Expression product(int depth) {
    return chain(Expression::Kind::product, '*', [&] { return factor(depth); });
  }

  // Operands joined by one sign. Parentheses around the same operation are dropped.
  template <class Operand>
  Expression chain(Expression::Kind kind, char sign, const Operand& operand) {
    Expression result{kind};
    do {
      Expression next = operand();
      if (next.kind == kind) {
        std::ranges::move(next.operands, std::back_inserter(result.operands));
      } else {
        result.operands.push_back(std::move(next));
      }
    } while (accept(sign));
    if (result.operands.size() == 1) return std::move(result.operands[0]);
    return result;
  }

  Expression factor(int depth) {
    const Place start = here();
    if (!accept('(')) {
      start.require(terms_.size() < most_terms, "more terms than the limit of ", most_terms);
      terms_.push_back(term());
      return {.term = terms_.size() - 1};
    }
    start.require(depth < deepest_nesting, "parentheses nest deeper than the limit of ",
                  deepest_nesting);
    Expression inner = sum(depth + 1);
    expect(')', "'+', '*' or ')'");
    return inner;
  }

  Term term() {
    Term result{here(), name(at_.subject)};
    if (is_digit(peek())) result.name += cat(column());  // as in "matern 52"
    if (std::ranges::count(names_, result.name) == 0) {
      result.place.fail(unknown(at_.subject, result.name, names_));
    }
    if (accept('[')) result.columns = columns();
    if (accept('(') && !accept(')')) {
      result.settings = settings();
      expect(')', "',' or ')'");
    }
    return result;
  }

  std::vector<Index> columns() {
    std::vector<Index> result;
    std::set<Index> seen;
    do {
      const Place start = here();
      result.push_back(column());
      start.require(seen.insert(result.back()).second, "column ", result.back(), " is named twice");
    } while (accept(','));
    expect(']', "',' or ']'");
    return result;
  }

  std::vector<Setting> settings() {
    std::vector<Setting> result;
    std::set<std::pair<std::string, std::optional<Index>>> seen;
    do {
      const Setting& next = result.emplace_back(setting());
      next.place.require(seen.emplace(next.name, next.column).second, next.name,
                         " is set twice; a start and bounds go together, as in ", next.name,
                         " ~ 3 in [1, 9]");
    } while (accept(','));
    return result;
  }

  Setting setting() {
    Setting result{here(), name("parameter")};
    while (accept('.')) result.name += cat(".", name("parameter"));
    if (accept('[')) {
      result.column = column();
      expect(']', "']'");
    }
    result.fixed = accept('=');
    if (result.fixed || accept('~')) {
      result.is_list = accept('[');
      result.values = result.is_list ? numbers() : Vector{number()};
    }
    if (const Place start = here(); accept_word("in")) {
      start.require(!result.fixed, "a fixed value has no bounds; write ~ for a start");
      result.range = interval();
      result.uniform = accept_word("uniform");
    }
    return result;
  }

  Interval interval() {
    const Place start = here();
    expect('[', "'[' and the bounds");
    const Vector ends = numbers();
    start.require(ends.size() == 2, "bounds are two numbers: [low, high]");
    start.require(ends[0] <= ends[1], "the bounds are reversed: ", ends[0], " is above ", ends[1]);
    return {ends[0], ends[1]};
  }

  Vector numbers() {
    Vector result{number()};
    while (accept(',')) result.push_back(number());
    expect(']', "',' or ']'");
    return result;
  }

  double number() {
    const Place start = here();
    const bool negative = !accept('+') && accept('-');
    if (!is_digit(peek()) && peek() != '.') expected("a finite number");
    double value = 0;
    start.require(read(value), "this is no number that a double can hold");
    return negative ? -value : value;
  }

  Index column() {
    Index value = 0;
    if (!is_digit(peek()) || !read(value)) expected("a column number, from 0");
    return value;
  }

  std::string name(std::string_view of) {
    if (!is_letter(peek())) expected(cat("the name of a ", of));
    std::string result;
    for (const char c : rest()) {
      if (!is_letter(c) && !is_digit(c)) break;
      result += to_lower(c);
    }
    at_.offset += result.size();
    return result;
  }

  template <class Number>
  bool read(Number& value) {
    const std::string_view text = rest();
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc{}) at_.offset += end - text.data();
    return error == std::errc{};
  }

  // The place of the next token, past spaces and comments.
  const Place& here() {
    while (!rest().empty() && (is_space(rest()[0]) || rest()[0] == '#')) {
      at_.offset += rest()[0] == '#' ? std::min(rest().find('\n'), rest().size()) : 1;
    }
    return at_;
  }
  [[nodiscard]] std::string_view rest() const { return at_.text.substr(at_.offset); }
  bool at_end() { return here().offset == at_.text.size(); }
  char peek() { return at_end() ? '\0' : rest()[0]; }

  bool accept(char sign) {
    if (peek() != sign) return false;
    ++at_.offset;
    return true;
  }

  bool accept_word(std::string_view word) {
    const Place start = here();
    if (is_letter(peek()) && name("") == word) return true;
    at_ = start;
    return false;
  }

  void expect(char sign, std::string_view what) {
    if (!accept(sign)) expected(what);
  }

  [[noreturn]] void expected(std::string_view what) {
    std::string found = cat("'", std::string(1, peek()), "'");
    if (peek() < ' ' || peek() > '~') found = "a character that is not printable ASCII";
    at_.fail(cat("expected ", what, ", found ", at_end() ? "the end" : found));
  }

  Place at_;
  std::vector<std::string_view> names_;
  std::vector<Term> terms_;
};

}  // namespace

Formula parse_formula(std::string_view subject, std::string_view text,
                      const std::vector<std::string_view>& names) {
  Formula formula = Parser(subject, text, names).whole_formula();
  std::map<std::string, int> total;
  std::map<std::string, int> so_far;
  for (const Term& term : formula.terms) ++total[term.name];
  for (Term& term : formula.terms) {
    term.label = total[term.name] == 1 ? term.name : cat(term.name, ++so_far[term.name]);
  }
  return formula;
}

std::vector<Setting> parse_settings(std::string_view subject, std::string_view text) {
  return Parser(subject, text).whole_settings();
}

}  // namespace kriga::impl
