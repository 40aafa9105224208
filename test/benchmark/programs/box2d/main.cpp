// Drops boxes and balls on a floor: virtual calls, trees and small inlined
// arithmetic.
#include "box2d/box2d.h"
#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
  b2World world({0, -10});
  world.SetAllowSleeping(false);
  b2BodyDef definition;
  b2EdgeShape floor;
  floor.SetTwoSided({-200, 0}, {200, 0});
  world.CreateBody(&definition)->CreateFixture(&floor, 0);
  b2PolygonShape box;
  box.SetAsBox(0.5, 0.5);
  b2CircleShape ball;
  ball.m_radius = 0.5;
  definition.type = b2_dynamicBody;
  for (int i = 0; i < 400; i++) {
    int row = i / 25;
    definition.position.Set(i % 25 * 1.05f + i % 3 * 0.1f, 0.5f + row);
    world.CreateBody(&definition)
        ->CreateFixture(i % 4 ? static_cast<b2Shape *>(&box) : &ball, 1);
  }
  for (int step = 0; step < 100 * std::atoi(argv[1]); step++)
    world.Step(1 / 60.f, 8, 3);
  std::printf("%d bodies\n", world.GetBodyCount());
}
