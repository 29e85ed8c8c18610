import TightspecAudit

/-- The request says whether to replay dependencies too. -/
def main : IO Unit := Tightspec.serve fun file (replayPackages : Option Bool) =>
  Tightspec.Audit.run file (replayPackages.getD false)
