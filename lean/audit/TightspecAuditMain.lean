import TightspecAudit

def main : IO Unit := Tightspec.serve fun file (request : Option Tightspec.Audit.Request) =>
  Tightspec.Audit.run file (request.getD {})
