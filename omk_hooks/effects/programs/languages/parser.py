"""Reads the statements of C-like languages into Python's syntax tree. It never fails: it skips what it cannot read."""

from __future__ import annotations

import ast

from omk_hooks.effects.model import UNKNOWN
from omk_hooks.effects.programs.languages.expressions import CLOSERS, Expressions, call

SKIPPED = (";", ",", "else", "try", "finally", "do", "then", "begin", "BEGIN", "END", "async", "export", "default")


class Parser(Expressions):
    def program(self) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        while self.tokens:
            statements += self._block()
            self.next()  # a closer that closes nothing
        return statements

    def function(self, parameters: list[ast.expr], closer: str = "") -> ast.expr:
        return self._definition("", parameters, closer)  # type: ignore[return-value]

    def _definition(self, name: str, parameters: list[ast.expr], closer: str = "") -> ast.FunctionDef:
        if closer or self.accept("{"):
            body = self._block()
            self.accept(closer or "}")
        else:
            body = [ast.Return(self.expression())]
        if closer and body and isinstance(last := body[-1], ast.Expr):  # Ruby returns the last value
            body[-1] = ast.Return(last.value)
        # A parameter may be a pattern, or have a default: take each by its position, then assign it.
        positions = [ast.arg(str(index)) for index in range(len(parameters))]
        targets = (part.target if isinstance(part, ast.NamedExpr) else part for part in parameters)
        unpacking = [ast.Assign([target], ast.Name(str(index))) for index, target in enumerate(targets)]
        signature = ast.arguments([], positions, None, [], [], None, [])
        return ast.FunctionDef(name, signature, [*unpacking, *body], [])

    def _block(self) -> list[ast.stmt]:
        """Statements up to a closer, with the functions first since they may be called from above."""
        ends = CLOSERS | {"end", "else", "elsif"} if self._blocks_have_ends() else CLOSERS
        statements: list[ast.stmt] = []
        while self.peek().text not in ends:
            statements += self._statement()
        return sorted(statements, key=lambda statement: not isinstance(statement, ast.FunctionDef))

    def _body(self) -> list[ast.stmt]:
        if not self._blocks_have_ends():
            return self._statement()
        statements = self._block()
        self.accept("end")
        return statements

    def _blocks_have_ends(self) -> bool:
        return self.syntax.get("blocks") == "end"

    def _statement(self) -> list[ast.stmt]:
        if self.accept(*SKIPPED):
            return []
        if self.accept("{"):
            statements = self._block()
            self.accept("}")
            return statements
        if keyword := self.accept("if", "unless", "while", "until", "catch"):
            return [self._conditional(keyword)]
        if self.accept("for", "foreach"):
            return self._loop()
        if self.peek(1).kind == "name" and (keyword := self.accept("function", "sub", "def")):
            name = self.next().text
            parameters = self.listed(")") if self.accept("(") else []
            return [self._definition(name, parameters, "end" if keyword == "def" else "")]
        if self.peek(1).text not in ("(", ".") and self.accept("import"):
            return self._import()
        return [self._modified(self._simple())]

    def _simple(self) -> ast.stmt:
        if self.accept("return"):
            return ast.Return(self.expression() if self.on_same_line() else None)
        if self.accept("continue", "next"):
            return ast.Continue()
        return ast.Expr(self.expression())

    def _modified(self, statement: ast.stmt) -> ast.stmt:
        """`... if test` and `... for list`."""
        if not (self.syntax.get("bare_calls") and self.on_same_line()):
            return statement
        if keyword := self.accept("if", "unless", "while", "until"):
            return ast.If(self._test(keyword), [statement], [])
        if self.accept("for", "foreach"):
            if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name):  # Perl's `unlink for @files`
                statement = ast.Expr(call(statement.value.id, ast.Name("$_")))
            return ast.For(ast.Name("$_"), self.expression(), [statement], [])
        return statement

    def _test(self, keyword: str) -> ast.expr:
        test = self._bracketed() if self.peek().text == "(" and not self._blocks_have_ends() else self.expression()
        if keyword in ("while", "until", "catch"):
            return ast.BinOp(test, ast.Mult(), test)  # unknown, so the body is followed once
        return ast.UnaryOp(ast.Not(), test) if keyword == "unless" else test

    def _bracketed(self) -> ast.expr:
        self.next()
        items = self.listed(")")
        return items[0] if len(items) == 1 else ast.Starred(ast.List(items))

    def _conditional(self, keyword: str) -> ast.stmt:
        test = ast.Constant(UNKNOWN) if self.peek().text == "{" else self._test(keyword)
        body = self._body()
        if self.peek(1).text == "else":
            self.accept(";")
        if self.accept("elsif", "elseif"):
            return ast.If(test, body, [self._conditional("if")])
        return ast.If(test, body, self._body() if self.accept("else") else [])

    def _loop(self) -> list[ast.stmt]:
        """`for (x of list)`, `foreach (list as $x)`, `for my $x (list)` and `for x in list`; any other runs once."""
        self.accept("await", "my")
        target: ast.expr = ast.Name(self.next().text if self.peek().kind == "name" else "$_")
        if self.accept("in"):
            return [ast.For(target, self.expression(), self._body(), [])]
        match parts := self.listed(")") if self.accept("(") else []:
            case [target, ast.Name("of"), source] | [source, ast.Name("as"), *_, target]:
                pass
            case [source]:
                pass
            case _ if self.syntax.get("bare_calls"):
                source = ast.List(parts)
            case _:
                counters = [
                    ast.Assign([part.target], ast.Constant(UNKNOWN))
                    for part in parts
                    if isinstance(part, ast.NamedExpr)
                ]
                return [*counters, ast.If(ast.Starred(ast.List([])), self._body(), [])]
        return [ast.For(target, source, self._body(), [])]

    def _import(self) -> list[ast.stmt]:
        """`import a, {b, c as d} from "m"`, as assignments from `require`."""
        words = []
        while self.peek().kind not in ("string", "end"):
            words.append(self.next().text)
        module = call("require", ast.Constant(self.next().text[1:-1]))
        statements: list[ast.stmt] = [ast.Expr(module)]
        for index, word in enumerate(words[:-1]):
            if word.isidentifier() and "as" not in (word, words[index + 1]):
                original = words[index - 2] if words[index - 1] == "as" else word
                source = ast.Attribute(module, original) if "{" in words[:index] else module
                statements.append(ast.Assign([ast.Name(word)], source))
        return statements
