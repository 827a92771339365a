  mechanics: ""
  keysNeeded: -1
  chaserSpeed: 2
  otherDoors: []
  ice: []
  arrows:
  - position: {x: 0, y: 0}
    direction: {x: 1, y: 0}
  smallKeys: []
  locks: []
  patrols:
  - position: {x: 0, y: 0}
    direction: {x: 1, y: 0}
  chasers: []
  routeStops: []
