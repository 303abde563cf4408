"""The edits that the builder makes. Each changes plain data, and the text is then made to match."""

from turnwright.operations.building.edits import cast, keys, rules, stages, terrain

Edit = (
    keys.Set
    | keys.Enter
    | keys.Remove
    | keys.Rename
    | keys.Name
    | keys.Tick
    | keys.Append
    | keys.Reorder
    | cast.Recruit
    | cast.Invent
    | cast.Borrow
    | cast.BringParty
    | cast.PasteStatBlocks
    | cast.Level
    | cast.Split
    | terrain.Draw
    | terrain.Erase
    | terrain.Shift
    | rules.NewAbility
    | rules.Cook
    | rules.Attach
    | rules.Detach
    | stages.AddStage
)
