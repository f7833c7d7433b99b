"""What is behind the decorators of `rules.compiler`. Games import nothing from here.

`kernel` turns a call into a request for machine code. `building` answers it from the `cache`,
under the name that `fingerprint` gives, or has Numba compile. Numba is used only from outside:
nothing here subclasses or patches its compiler, or changes its settings.
"""
