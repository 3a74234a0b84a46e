import { expect, test } from 'vitest';
import { pointsByCoordinate } from './coordinate-tools.ts';

const points = ([name, description]) => pointsByCoordinate({ name: `mcp__tap-server__${name}`, description });

test.for([
  ['Android-MCP', 'Click', 'Click on a specific cordinate'],
  ['argent', 'gesture-tap', 'Press the device screen at normalized coordinates: x and y are fractions'],
  ['Chrome DevTools with vision', 'click_at', 'Click at coordinates'],
  ['claude-in-mobile', 'input', 'Input actions. tap/double_tap/long_press: coords or text/id/label/index.'],
  ['cua', 'computer_click', 'Click at coordinates on the screen.'],
  ['MCPControl', 'click_at', 'Move mouse to coordinates, click, then return to original position'],
  ['Peekaboo', 'click', 'Clicks on UI elements or coordinates.'],
  ['Playwright with vision', 'browser_mouse_click_xy', 'Click left mouse button at a given position'],
  ['a name in camel case', 'mouseClick', 'Performs it at (x, y).'],
  ['a bare tap', 'tap', ''],
])('%s points by coordinate', ([, ...tool]) => {
  expect(points(tool)).toBe(true);
});

test.for([
  ['browser_click', 'Perform click on a web page'],
  ['browser_drag', 'Perform drag and drop between two elements'],
  ['browser_hover', 'Hover over element on page'],
  ['browser_press_key', 'Press a key on the keyboard'],
  ['click', 'Clicks on the provided element'],
  ['drag', 'Drag an element onto another element'],
  ['tap', 'Tap one elementRef from the latest snapshot_ui or wait_for_ui output.'],
  ['click', 'Click by selector, without any coordinates.'],
  ['geocode', 'Turns an address into coordinates.'],
  ['move_node', 'Moves a node to x, y.'],
  ['screenshot', 'Takes a screenshot.'],
])('%s does not: %s', (tool) => {
  expect(points(tool)).toBe(false);
});
