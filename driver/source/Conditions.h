// How conditions are written in the syntax tree.

#ifndef PROFCC_DRIVER_SOURCE_CONDITIONS_H
#define PROFCC_DRIVER_SOURCE_CONDITIONS_H

namespace clang {
class BinaryOperator;
class Expr;
class Stmt;
} // namespace clang

namespace profcc {

/// 0 unless S is a call of a builtin.
unsigned builtinCalledBy(const clang::Stmt &S);
bool isOnVectors(const clang::Expr &E);
/// Null unless S is an && or || that short-circuits.
clang::BinaryOperator *asLogicalOperator(clang::Stmt *S);

/// Clang branches on what is inside parentheses and `!`, so the probe goes
/// there too, and the code stays as it was. Returns where that part is held.
clang::Stmt *&coreOf(clang::Stmt *&Node, bool &Negated);

/// In C a condition has any scalar type, and its probe turns it into a bool.
/// The parentheses around the probe must then be of that type too.
void retypeAroundCore(clang::Expr &E);

} // namespace profcc

#endif
