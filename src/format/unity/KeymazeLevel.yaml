  title: ""
  id: ""
  index: ""
  algorithm: ""
  width: 1
  height: 1
  cells:
  - cost: 1
    walkable: 1
    trap: 0
  start: {x: 0, y: 0}
  door: {x: 0, y: 0}
  keys:
  - position: {x: 0, y: 0}
    colour: 0
  gates:
  - position: {x: 0, y: 0}
    colour: 0
  enemies: []
  closedDoorPassable: 0
  par: 0
  difficulty: 0
  route: ""
  fields: []
